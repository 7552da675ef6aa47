"""Writes small .po files."""

import json

ARABIC_RULE = (
    "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : "
    "n%100>=11 ? 4 : 5;"
)
PATIENTS = ("{count} patient", "{count} patients")
RESIDUAL_SIDE = "Its side is the point’s [residual]. Twice the residual makes four times the area."


def format_po_entry(english, text):
    if isinstance(english, str):
        lines = {"msgid": english, "msgstr": text}
    else:
        lines = {"msgid": english[0], "msgid_plural": english[1]}
        lines |= {f"msgstr[{index}]": form for index, form in enumerate(text)}
    return "".join(
        f"{key} {json.dumps(value, ensure_ascii=False)}\n" for key, value in lines.items()
    )


def write_po_file(directory, *entries, language="es", rule="nplurals=2; plural=n != 1;"):
    header = [
        f"Language: {language}",
        f"Plural-Forms: {rule}",
        "Content-Type: text/plain; charset=utf-8",
    ]
    path = directory / "words.po"
    head = format_po_entry("", "") + "".join(f'"{line}\\n"\n' for line in header)
    path.write_text("\n".join([head, *entries]), encoding="utf-8")
    return path
