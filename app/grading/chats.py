"""Extracts the messages of a chat that was exported as JSON."""

import json
from typing import Any


def extract_chat_messages(text: str) -> list[tuple[str, str]]:
    """Return (id, text) for each message, or [] if `text` is not such an export.

    Telegram repeats each text in `text_entities`, and Slack in `blocks`: only `text` is read.
    """
    messages: list[tuple[str, str]] = []

    def collect_message(item: dict[str, Any]) -> dict[str, Any]:
        if item.get("type") == "message" and isinstance(content := item.get("text"), str | list):
            parts = [content] if isinstance(content, str) else content
            texts = (part.get("text", "") if isinstance(part, dict) else part for part in parts)
            messages.append((str(item.get("id", len(messages) + 1)), "".join(map(str, texts))))
        return item

    try:
        json.loads(text, object_hook=collect_message)
    except ValueError, RecursionError:
        return []
    return messages
