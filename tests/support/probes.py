"""Edge cases for the compiler's tests. Each line is a function body; ¶ is a line break."""
# ruff: noqa: E501

PRELUDE = """
import math
import re
from math import inf, sqrt
from typing import TYPE_CHECKING, Any, Final, Literal, TypedDict, assert_never, cast
from unicodedata import normalize
from regression_lab.widgets import i18n
from regression_lab.widgets.axes import clamp
if TYPE_CHECKING:
    from regression_lab.widgets.types import Scene
type Side = Literal["left", "right"]
Row = list[float]
LIMIT: Final = 3
class Box[Item](TypedDict):
    item: Item
def as_any(value) -> Any:
    return value
def draw(view, line=2, *, at=0.99, above=False):
    return [view, line, at, above]
def return_none():
    pass
"""


def split_bodies(table):
    return [line.replace("¶", "\n") for line in table.strip().splitlines()]


# The same result as CPython, in both builds.
AGREEING_BODIES = split_bodies(r"""
a = [1, 2, 3]; i = 0; return [a[i - 1], a[-2], as_any(a)[i - 1], a[as_any(-3)], as_any("abc")[-1]]
a = [1, 2, 3]; i = -1; a[i] = 9; a[i - 1] += 5; as_any(a)[-3] *= 7; return a
a = [1, 2, 3, 4]; return [a[::-1], a[1:], a[:-1], a[-9:9], a[3:1], a[::2], a[-2::-2], a[9:0:-1], a[None:2]]
a = [1, 2, 3, 4]; b = a; a[1:3] = [7]; a[5:1] = "xy"; del a[0]; return b
a = [0]; a.append(-1); return [[5, 6][i] for i in a]
a = [1, 2]; a[len(a) - 1] = a.pop(); return a
a = [5, 6]; order = [1, 0]; a[order.pop()] += 1; return [a, order]
return [math.inf, -inf, float("inf"), float("-Infinity"), float(" nan "), math.e, math.pi, sqrt(9)]
return [float(t) for t in [" 1_0.5\n", "1.", ".5", "1E3", "+2", "১২", "\xa01"]]
return [int(" -7 "), int("1_000"), int("٣"), int(-2.7), int(True), int("007")]
return [math.log(8, 2), math.log10(1000), math.floor(-0.5), math.ceil(-0.5), math.trunc(-1.5), math.hypot(3, 4)]
return [math.isnan(math.nan), math.isinf(-inf), math.isfinite(inf), math.copysign(2, -0.0)]
d = {2: "a", 1: "b"}; d[-5] = "c"; return [list(d), d[1], "1" in d, 1 in d, d.get("2"), list(d.items())]
d = {"b": 1, "10": 2, "2": 3}; d["a"] = 4; d["1"] = 5; del d["10"]; d["10"] = 6; return [list(d), list(d.copy()), 2 in d]
d = {k: 1 for k in ["z", "3", "1"]}; return [list({**d, "0": 1}), list(d | {"y": 1}), sorted(d), len(d)]
d = {}; return ["constructor" in d, d.get("toString"), d.get("__proto__", 1), d.pop("valueOf", 2)]
d = {}; d["__proto__"] = {"x": 1}; d["length"] = 0; return [list(d), "x" in d, d["__proto__"], list(dict(d)), len(d), bool(d)]
d = {"__proto__": 1}; d.setdefault("constructor", []).append(1); return list(d.items())
a = {"x": 1}; b = a; c = a | {"x": 2, "y": 3}; a |= {"z": 4}; return [b, c, as_any(a) | as_any(c)]
return [{"a": None}.get("a", 1), {}.get("a"), {}.get(None), dict(zip("ab", [1, 2])), dict()]
return sorted([(2, "b"), (10, "a"), (2, "a")]) + sorted([10, 9, -1]) + sorted("bBa")
return sorted(["bb", "a", "cc", "d"], key=len, reverse=True) + sorted([3, -4, 1], key=lambda n: (n % 2, -n))
a = [[1, "x"], [0, "y"], [1, "a"]]; return [a.sort(key=lambda p: p[0]), a, a.reverse(), a.append(1)]
return [sum([]), min([], default=None), max([], default=3), sum([[1], [2]], []), sum([True, True]), all([]), any([[]])]
a = list(range(300000)); a.extend(a); return [min(a), max(a), sum(a), len([*a, 1]), len(a * 2), len(a + a)]
return [max("a", "b"), min([1, 2], [1]), max([1, -3], key=abs), max(1, 2, 3), min(math.nan, 1), min(1, math.nan), max(["ab", "cd"], key=len)]
return [[a % b, a // b] for a in [-7, 7, 0, -7.5, 1] for b in [3, -3, 0.1]] + [divmod(-7, 2)]
return [as_any("1") == 1, as_any(0) == "", as_any(None) == 0, as_any([]) == False, as_any(True) == 1, as_any([1]) == "1", 1 == 1.0]
return [[1, [2]] == [1, [2]], {"a": 1, "b": 2} == {"b": 2, "a": 1}, {"a": None} == {"b": None}, as_any([]) == as_any({}), [1] != [1]]
return [1 if v else 0 for v in [[], {}, "", 0, None, [0], {"a": 0}, "0", math.nan, -0.0, ()]]
return [[] or 1, {} and 1, [0] and 2, 0 or None, "" or [] or "x", not [], not as_any({}), math.nan or 1, 1 and [] and 2]
return [[1] + [2], [0] * 3, 2 * [1], "ab" * 2, as_any(2) * as_any("a"), [1] * -1, as_any([1]) + as_any([2]), True + True]
a = [1]; b = a; a += [2]; a *= 2; c = a; c = c + [3]; d = {"k": a}; d["k"] += "x"; return [b, c]
a = (1,); b = a; a += (2,); return [a, b]
a = [[0]] * 2; a[0].append(1); return a
seen = []¶def f(x):¶ seen.append(x)¶ return x¶return [1 < f(2) < 3, 3 < f(1) < f(9), 1 == 1 != 2, seen]
return [[1] in [[1]], "a" in "cat", "" in "", 1 in ["1"], "a" not in {"a": 1}, 2 in range(3), 1 in (True,), None in [0]]
return [[1, 2] < [1, 10], (1, "b") > (1, "a"), "10" < "9", [] < [0], "\uffff" < "😀", as_any(inf) <= as_any(inf)]
return [" a  b\n".split(), "".split(), "".split(","), "a,b,c".split(",", 1), " a b  c ".split(None, 1), "a\x1cb\ufeff".split()]
return ["\ufeffa\x85".strip(), "xxaxy".strip("xy"), "a]^-".rstrip("]^-"), " a".lstrip(""), "😀a😁".strip("😀")]
return ["aaa".replace("a", "$&"), "aaa".replace("a", "b", 2), "a😀".replace("", "-"), "a.b".replace(".", ""), "aaaa".count("aa")]
s = "a😀b"; return [len(s), s[1], s[-1], s[:2], s[::-1], list(s), s.find("b"), s.index("b"), s.rfind("b"), ord(s[1]), chr(128512), s.rjust(4)]
return ["a\r\nb\x0c\n".splitlines(), "a=b=c".partition("="), "a".rpartition("="), "-5".zfill(4), "ab".removesuffix(""), "ab".startswith(("x", "a"))]
return [[t.isdigit(), t.isdecimal(), t.isalpha(), t.isspace(), t.isascii()] for t in ["", "12", "²", "১", "é", " ", "-1", "½"]]
return [t.capitalize() for t in ["", "hELLO wORLD", "ßa", "ǆ", "ΑΣ", "éA", "ა"]] + ["İ".lower(), "ß".upper()]
return [normalize(form, "e\u0301 \u00e9 \u09df \u09c7\u09be \ufb01") for form in ["NFC", "NFD", "NFKC"]]
return [str(2.0), str(1e16), str(1e-5), str(0.0001), str(-0.0), str(None), str(True), str(4 / 2), f"{1}{2}", str(inf), str(0.1 + 0.2)]
return f"{as_any(None)} {as_any(False)} {as_any(1.5e-7)} {{x}} {1 < 2} {-0} {LIMIT}"
return [f"{x:.2f} {x:.0f} {x:.1e} {x:+,.1f} {x:.0%} {x:.0e}" for x in [0.125, 2.5, -0.001, 1.005, 1250.0, 1e22, 0.0, 9.5, 0.375, inf]]
n = 3; return [f"{1234567:,}", f"{-5:03d}", f"{1 / 3:.{n}f}", "{} {:.1f} {{}}".format("a", 0.25)]
return [round(0.5), round(1.5), round(-2.5), round(2.675, 2), round(0.125, 2), round(1250, -2), round(0.49999999999999994)]
fs = [lambda: i for i in range(3)]; gs = [lambda i=i: i for i in range(3)]; return [f() for f in fs + gs]
x = [1, 2]; y = [x for x in x]; return [x, y, [[x for x in range(x)] for x in x]]
for i in range(3):¶ i += 10¶return i
i = 7¶for i in []:¶ pass¶return i
n = 3; seen = []¶for i in range(n):¶ n = 0¶ seen.append(i)¶return seen + list(range(5, 0, -2))
a = [1, 2]¶for i, x in enumerate(a):¶ if i < 3:¶  a.append(x)¶return a
return [[i, a, b] for i, (a, b) in enumerate(zip("ab", [1, 2, 3]), start=1)] + [k + v for k, v in {"a": "b"}.items()]
a, (b, *c), d = 1, [2, 3, 4], 5; a, d = d, a; e = f = []; e.append(1); g, h = "😀x"; return [a, b, c, d, f, g, h]
return list(zip(*[[1, 2], [3, 4]])) + list(reversed("ab")) + list(zip())
n = 0¶def step():¶ nonlocal n¶ n -= 1¶step()¶return [n, [1, 2][n]]
return [return_none(), return_none() is None, [return_none()] == [None], as_any(None) is None, draw(1, None)]
return [draw(1), draw(1, above=True), draw(line=3, view=4, at=0), clamp(high=2, low=0, value=5), i18n.translate(message="a")]
a = [1, 2]; return draw(line=a.pop(), view=a.pop())
def f(x, seen=[]):¶ seen.append(x)¶ return seen¶f(1)¶return f(2)
def f(a, *rest):¶ return [a, len(rest)]¶return [f(1), f(1, 2, 3), f(*"ab")]
a = {"k": 1, "j": 2}; return [{**a, "k": 3}, {"k": 0, **a}, [*a, *"xy", 1]]
return [sum(x * x for x in range(4)), ",".join(str(x) for x in [1, 2]), max(x for x in [1, 5]), next((x for x in [] if x), None)]
a = [1, 0]; return [any(1 / x > 0 for x in a), all(1 / x > 5 for x in a), next(1 / x for x in a)]
new = 1; this = 2; var = 3; arguments = 4; Math = 5; undefined = 6; load = 7; return [new, this, var, arguments, abs(-Math), undefined, load]
len = 2; return len
match as_any("b"):¶ case "a":¶  return 1¶ case "c" | "b" if LIMIT > 1:¶  return 2¶ case _:¶  assert_never(0)
box: Box[Row] = {"item": [1.5]}; return [cast(Row, as_any([1, 2]))[-1], box["item"][-1], box["item"] + [1]]
return [isinstance(v, int | float) for v in [1, True, "1", None]] + [isinstance([], dict), isinstance(None, (dict, list)), isinstance("", str)]
a = as_any(1); return [a << 40, (a << 40) >> 3, -a >> 1, 0xFFFFFFFF & -a, 2**40 | a, 2**31 ^ a, ~a, True & True, -a**2, 2**-a, - -a]
k = LIMIT - 2; return [[0] * 2**k, as_any("a") * 2**k, [2**n for n in [-1, 0, 15, 16, 40]]]
return [10.0**n for n in range(-30, 23)]
if (n := len("abc")) > 2:¶ return n
return [bool(p.fullmatch(t)) for p in [re.compile(r"\d"), re.compile(r"\w"), re.compile(r"\s"), re.compile("."), re.compile(r"[^\W\d]"), re.compile(r"[\S]"), re.compile("a|ab")] for t in ["১", "é", "\r", "😀", "\ufeff", "ab", "_"]]
return [bool(re.search("a$", "a\n")), bool(re.search(r"a\Z", "a\n")), bool(re.prefixmatch("b", "ab")), bool(re.fullmatch("a{,2}]-", "a]-"))]
m = re.search("(a)|(b)", "b"); return [m[0], m[1], m.group(2), m.groups(), m[1] is None]
return [re.findall("(a)(b)?", "ab a"), re.findall("a(b)", "ab"), re.split("(,)|;", "a,b;"), re.split(",", ""), re.sub("a", "$&", "aa"), re.sub("[a-z]", lambda m: m[0].upper(), "a1")]
""")

# CPython raises, and so does the test build.
RAISING_BODIES = split_bodies(r"""
return [1][1]
return [1][-2]
a = [1]; a[1] = 2
return {"a": 1}["b"]
return {}["constructor"]
return {1: 2}["1"]
return "a"[1]
return [1, 2][as_any(0.5)]
a = 0; return 1 / a
a = 0; return 1 // a
a = 0; return 1.5 % a
a = 0; return a ** -1
return math.sqrt(-1)
return math.log(0)
return math.exp(1000)
return math.floor(inf)
return float("")
return float("0x10")
return float("\ufeff1")
return float("1,5")
return float("1__0")
return float(None)
return int("1.5")
return int("")
return min([])
return [].pop()
return [1].index(2)
return as_any("a") + 1
return "a" + as_any(1)
return as_any(None) < 1
return as_any(None) - 1
return sorted([1, "a"])
return ",".join([1])
a, b = [1, 2, 3]
return list(zip([1], [], strict=True))
return next(x for x in [])
a = (1, 2); a[0] = 3
if LIMIT < 0:¶ a = 1¶return a
assert LIMIT < 0
raise ValueError("no")
""")

# CPython returns a value that the JavaScript runtime cannot reproduce, so the test build throws.
UNREPRESENTABLE_BODIES = split_bodies(r"""
a = 3; return a ** 40
return as_any((1, 2)) == [1, 2]
return isinstance(as_any((1,)), list)
return {as_any((1, 2)): 3}
return {1: "a", "1": "b"}
return str(as_any([1]))
a = -8; return a ** 0.5
""")

# Rejected by the compiler, with an error that contains the text after the #.
UNSUPPORTED_BODIES = [
    tuple(line.split("  # "))
    for line in split_bodies(r"""
return {1, 2}  # write a list
try: pass¶except ValueError: pass  # test the value first
yield 1  # return a list
return [*a for a in [[1], [2]]]  # second `for`
return sum(*a for a in [[1], [2]])  # second `for`
return any(*a for a in [[1], [2]])  # second `for`
return {**d for d in [{"a": 1}]}  # loop over items()
class A: pass  # TypedDict
import numpy  # top of the file
global LIMIT  # pass the value
for a in []: pass¶else: pass  # return from the loop
return math.gamma(2)  # math.gamma does not exist
return math.tau  # math.tau
return re.escape("a")  # re.escape does not exist
return map(abs, [1])  # comprehension
return "a".title()  # method title
return "a".find("a", 1)  # it takes
return int("11", 2)  # it takes
return "a".length  # as a value
return "%d" % 1  # f-string
return "{0}".format(1)  # f-string
return f"{1:>5}"  # format
return f"{'a'!r}"  # quotes
return str([1])  # join its parts
a = []; a.append(2.0); return str(a[0])  # 2 or 2.0
a = {}; a["k"] = 2.0; return str(a["k"])  # 2 or 2.0
for a in (x for x in [1]): pass  # write [...]
return str([2.0][0])  # 2 or 2.0
return (lambda: 0)(a=1)  # by position
return draw(1, colour=2)  # colour
def f(x: float): return f"{x}"  # 2 or 2.0
def f(**more): pass  # pass a list or dict
return isinstance(1, int)  # int | float
return 2**64 + 1  # loses digits
return {(1, 2): 3}  # text or an int
return (1,) == [1]  # both lists
return LIMIT is 3  # write ==
a = (x for x in [1]); return [a, a]  # list(...)
a = zip([1], [2]); return [list(a), list(a)]  # list(...)
return Box(item=1)  # only a type
return b"a"  # use text
return re.compile("(?<=a)b")  # lookbehind
return re.compile(r"\ba")  # neighbouring
return re.compile("(?i)a")  # lower the text
return re.compile("a", re.I)  # lower the text
return re.compile("(?P<a>b)")  # number them
return re.compile("(?:(a)|b)+")  # repeated group
p = "a"; return re.compile(p)  # constants
return re.split("a*", "b")  # empty matches
return re.sub("(a)", r"\1", "a")  # lambda
""")
]
