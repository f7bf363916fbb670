"""Prints the results in a SARIF file as the checker prints them on stderr."""

import json
import sys

with open(sys.argv[1]) as file:
    (run,) = json.load(file)["runs"]
for result in run["results"]:
    place = result["locations"][0]["physicalLocation"]
    name = place["artifactLocation"]["uri"].rsplit("/", 1)[-1]
    line = place["region"]["startLine"]
    print(f"{name}:{line}: {result['level']}: {result['ruleId']}: {result['message']['text']}")
