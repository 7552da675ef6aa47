"""Keywords and patterns in table labels, which supplement structural detection."""

import re

# The "|"-separated keywords of each label kind.
LABELS = {
    "total": "total|totals|subtotal|subtotals|sub total|sub-total|grand total|sum|totale|totaal"
    + "|totales|summe|zwischensumme|gesamt|insgesamt|somme|sous-total|suma|soma|summa|razem|toplam"
    + "|jumlah|итого|всего|合计|总计|合計|小計|小计|합계|कुल|মোট|المجموع|σ|∑",
    "average": "average|averages|avg|mean|median|stdev|stddev|std dev|std. dev|st. dev|st dev"
    + "|standard deviation|deviation|variance|mittelwert|durchschnitt|standardabweichung|moyenne"
    + "|médiane|écart-type|écart type|promedio|média|mediana|gemiddelde|średnia|ortalama"
    + "|rata-rata|среднее|平均|平均值|평균|औसत|গড়|المتوسط",
    # These are also names, or mean other things.
    "weak": "min|max|minimum|count|n|sd|std|se|range|media|mode|lowest|highest|overall|all|world",
    "limits": "points possible|possible points|possible|out of|full marks|full mark|maximum"
    + "|max points|max marks|max mark|max score|maximum marks|maximum points|maximum score"
    + "|marks available|total marks|total points|maximal|maximale|maximalpunktzahl|höchstpunktzahl"
    + "|maksimi|maksimum|barème"
    + "|máximo|máxima|massimo|puntos posibles|максимум|满分|満点|配点|만점|পূর্ণমান|पूर्णांक",
}
LABEL_KINDS: dict[str, str] = {}
for label_kind, label_words in LABELS.items():
    for label_word in label_words.split("|"):
        LABEL_KINDS[":" + label_word] = label_kind

WORD_SEPARATOR = re.compile(r"[ _:.,()/]+")
MISSING = re.compile(
    r"|n/?a|n\.a\.|<na>|nan|null|none|nil|missing|\\n|\?+|\.+|[-–—]+|#n/a|#[a-z/0]+[!?]"
)
ABSENT = re.compile(
    r"abs\.?|absente?|ausente|assente|abwesend|fehlt|krank|exempt|excused|ex|sick|ill|late|dns|dnf"
    + r"|withdrawn|pending|tbd|incomplete|unknown|not .*|no (?:show|data)|did not .*|欠席|缺考"
)
UNIT = re.compile(
    r"\(.*\)|\[.*\]|in .+|[%$£€°]|°[CF]|[kMmcdnµμ]?(?:[gmsAVWJNLlΩ]|Hz|Pa|mol|Wh)[²³23]?|[hK]"
    + r"|[а-яё]{1,3}|[^ ]{1,5}/[^ ]{1,5}|min|sec|hrs?|yrs?|pts|ppm|rpm|mph|lbs?|ft|in|deg|USD|EUR|GBP"
    + r"|(?:[Mm]illi|[Kk]ilo|[Cc]enti)?(?:[Vv]olt|[Aa]mp|[Aa]mpere|[Mm]etre|[Mm]eter|[Gg]ram)s?"
)
THRESHOLD_LABEL = re.compile(
    r"(?:^| )(?:pass(?:ing)?(?:$|[ -]?(?:mark|score|grade))|threshold|cut-?off|target|benchmark"
    + r"|required|goal|minimum|bestehensgrenze|seuil|aprobado)|合格|及格|পাস নম্বর"
)
# Suffixes that scale a number, so that it is not comparable with a bare one.
MAGNITUDE_SUFFIX = re.compile(
    r"(?:^|[^a-z])(?:k|m|b|mn|bn|mio|mill?|million|billion|thousand|lakh|crore|cr|万|億)$"
)
CURRENCY = re.compile(r"Tk|Rp|RM|R|Ksh|KSh|Sh|Fr|S/|[A-Z]{3}")
# These currencies' users write 1,234 for a thousand.
DECIMAL_POINT_CURRENCY = re.compile(r"(?:US)?[$£¥₹৳]")
INDEX_NAME = re.compile(
    r"|unnamed: 0|#|index|no\.?|nr\.?|row|s\.? ?no\.?|sl\.?(?: no\.?)?|n[°º]|№|order|obs|rownames"
)
IDENTIFIER_NAME = re.compile(
    r"(?:^|[ _.-])id(?:$|[ _.-])|^(?:student|user|roll|serial|candidate|reg|registration|matrikel"
    + r"|admission|account|phone|zip|post|postal)[ _.-]*(?:id|no\.?|nr\.?|number|nummer|code|#)$"
    + r"|^(?:pid|roll|zip|phone|matricule|matrícula|学号|学籍番号)$"
)
PREDICTION, RESIDUAL = "prediction", "residual"  # as the page saves them beside x and y
CAMEL_CASE_ID = re.compile(r"[a-z]I[Dd]$")
LABEL_NAME = re.compile(r"(?:.* )?(?:names?|student|id|country|city|item|nom|nombre|land|date)")


def get_label_kind(label: str) -> str:
    """Return the kind of a lower-case `label` that equals a keyword, else ""."""
    return LABEL_KINDS.get(":" + label.rstrip(" :."), "")


def find_keyword_kind(label: str) -> str:
    """Return the kind of a keyword inside `label`, such as "class average", else ""."""
    words = WORD_SEPARATOR.split(label)
    if not 2 <= len(words) <= 6:
        return ""
    for index, word in enumerate(words):
        kind = get_label_kind(" ".join(words[index : index + 2])) or LABEL_KINDS.get(":" + word, "")
        if kind != "" and len(word) > 1:
            return kind
    return ""
