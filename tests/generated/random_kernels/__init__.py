"""Writes seeded random kernels that are race-free and have one right answer, bit for bit.

The generator is frozen: recording.txt holds what a GPU computes for its kernels, and any change to their text needs a
new recording.
"""
