"""Drawing a link as a QR code."""

import asyncio


async def draw(text: str) -> tuple[str, ...]:
    """A string of 0 (light) and 1 (dark) for each row."""
    return await asyncio.to_thread(_rows, text)


def _rows(text: str) -> tuple[str, ...]:
    import segno  # Most servers never draw one, and it would slow every start.

    matrix = segno.make_qr(text, error="m", encoding="utf-8").matrix
    return tuple("".join(map(str, row)) for row in matrix)
