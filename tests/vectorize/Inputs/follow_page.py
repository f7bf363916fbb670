"""Runs a page's commands in the current folder, and checks that the excerpt after each is in what it prints.

An excerpt's lines must start lines of the output, in order. The numbers of values and blocks may differ.
"""

import re
import subprocess
import sys
from pathlib import Path


def without_numbers(line):
    return re.sub(r"(%[a-z_.]*|^[a-z_.]+(?=\d*:))\d+", r"\1", line)


def main(page):
    functions, output, checked = "", "", 0
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```", Path(page).read_text(), re.MULTILINE | re.DOTALL):
        if language == "cuda":
            Path("smooth.cu").write_text(text)
        elif language == "sh":
            output = subprocess.check_output(["bash", "-e", "-o", "pipefail", "-c", functions + text],
                                             stderr=subprocess.STDOUT, text=True)
            functions += "".join(re.findall(r"^\w+\(\) \{.*?^\}\n", text, re.MULTILINE | re.DOTALL))
        else:
            lines = map(without_numbers, output.splitlines())
            for wanted in text.splitlines():
                if not any(line.startswith(without_numbers(wanted)) for line in lines):
                    sys.exit(f"{output}\nThis output lacks: {wanted}")
            checked += 1
    print(checked, "excerpts")


main(sys.argv[1])
