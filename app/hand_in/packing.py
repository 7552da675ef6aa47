"""Serialization and deserialization of the sections of a hand-in's code."""

import json
import zlib
from typing import Any

from regression_lab.app.hand_in.format import encode_base32
from regression_lab.app.hand_in.inflate import MAX_UNPACKED_BYTES

RAW_DEFLATE = -15


def decode_base32(digits: str) -> bytes:
    count, padding_bits = divmod(5 * len(digits), 8)
    return (int(digits, 32) >> padding_bits).to_bytes(count)


def replace_surrogates(text: str) -> str:
    """Replace lone surrogates, which a browser allows but UTF-8 cannot encode."""
    return text.encode(errors="replace").decode()


def pack_value(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return encode_base32(list(zlib.compress(text.encode(errors="replace"), 9, RAW_DEFLATE)))


def unpack_value(digits: str) -> Any:
    try:
        text = zlib.decompressobj(RAW_DEFLATE).decompress(decode_base32(digits), MAX_UNPACKED_BYTES)
        return json.loads(text)
    except (zlib.error, RecursionError) as error:
        raise ValueError("not a packed value") from error
