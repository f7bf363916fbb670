"""Computes the polynomials with which cuRAND's generators skip ahead.

A linear generator's state after n steps is a sum of its next few states, and
the coefficients are those of t^n modulo its characteristic polynomial.
"""

from collections.abc import Iterator

WORD = 0xFFFFFFFF
XORSHIFT_BITS = 160
XORSHIFT_SEQUENCE_LOG2 = 67
# The modulus and the coefficients of x[n], x[n+1] and x[n+2].
MRG_COMPONENTS = [(4294967087, (-810728, 1403580, 0)), (4294944443, (-1370589, 0, 527612))]
MRG_JUMPS_LOG2 = [0, 76, 127]


def xorshift_low_bits(count: int) -> Iterator[int]:
    state = [1, 0, 0, 0, 0]
    for _ in range(count):
        mixed = state[0] ^ state[0] >> 2
        state = state[1:] + [(state[4] ^ state[4] << 4 ^ mixed ^ mixed << 1) & WORD]
        yield state[4] & 1


def xorshift_polynomial() -> int:
    """Berlekamp and Massey's algorithm. Bit k of an integer is the coefficient of t^k."""
    connection, previous, length, recent = 1, 1, 0, 0
    for position, bit in enumerate(xorshift_low_bits(2 * XORSHIFT_BITS)):
        recent, previous = recent << 1 | bit, previous << 1
        if (connection & recent).bit_count() % 2:
            corrected = connection ^ previous
            if 2 * length <= position:
                previous, length = connection, position + 1 - length
            connection = corrected
    assert length == XORSHIFT_BITS
    return int(f"{connection:0{length + 1}b}"[::-1], 2)


def multiply_binary(left: int, right: int, modulus: int) -> int:
    product = 0
    for bit in f"{right:b}":
        product <<= 1
        product ^= (modulus if product >> XORSHIFT_BITS else 0) ^ (left if bit == "1" else 0)
    return product


def xorshift_jumps(unit_log2: int) -> Iterator[int]:
    """A jump for each non-zero value of each hexadecimal digit of a 64-bit count."""
    modulus, unit = xorshift_polynomial(), 0b10
    for _ in range(unit_log2):
        unit = multiply_binary(unit, unit, modulus)
    for _ in range(16):
        jump = unit
        for _ in range(15):
            yield jump
            jump = multiply_binary(jump, unit, modulus)
        unit = jump


def mrg_jump(modulus: int, recurrence: tuple[int, ...], log2: int) -> list[int]:
    jump = [0, 1, 0]
    for _ in range(log2):
        square = [0, 0, 0]
        for factor in reversed(jump):
            square = [(lower + square[2] * coefficient + factor * term) % modulus
                      for lower, coefficient, term in zip([0, *square], recurrence, jump)]
        jump = square
    return jump


def header_lines() -> Iterator[str]:
    for number, (modulus, recurrence) in enumerate(MRG_COMPONENTS, 1):
        for log2 in MRG_JUMPS_LOG2:
            terms = ", ".join(f"{term}u" for term in mrg_jump(modulus, recurrence, log2))
            yield f"#define __GPUCC_MRG{number}_JUMP_{log2} (uint3{{{terms}}})"
    yield "namespace __gpucc {"
    yield "__GPUCC_RANDOM const unsigned *__xorshift_polynomial(bool __by_sequences, int __place, int __digit) {"
    yield "  static const unsigned __table[2 * 16 * 15][5] = {"
    for jump in (*xorshift_jumps(0), *xorshift_jumps(XORSHIFT_SEQUENCE_LOG2)):
        yield "    {" + ", ".join(f"{jump >> shift & WORD:#010x}" for shift in range(0, XORSHIFT_BITS, 32)) + "},"
    yield "  };"
    yield "  return __table[(__by_sequences * 16 + __place) * 15 + __digit - 1];"
    yield "}"
    yield "} // namespace __gpucc"
