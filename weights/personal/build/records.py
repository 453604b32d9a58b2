"""Lays fields out as forms, Markdown, JSON, XML, tables and key=value text."""
import random
import re
from collections.abc import Callable

from items import chance, nouns, pick, shaped
from marks import plain, recase

Field = tuple[str, str]


def identifier_style(keys: list[str]) -> list[str]:
    words = [re.findall(r"[^\W_]+", key.replace("'", "")) or ["no"] for key in keys]
    # Keys are often cut short, and the value must then speak for itself.
    words = [[word[: random.randint(2, 4)] for word in key] if chance(0.12) else key for key in words]
    style = pick([
        lambda w: "_".join(w).lower(), lambda w: "_".join(w).lower(), lambda w: "_".join(w).upper(),
        lambda w: "".join(map(str.title, w)), lambda w: w[0].lower() + "".join(map(str.title, w[1:])),
        lambda w: "".join(x[0].upper() + re.sub("[aeiou]", "", x[1:]) for x in w),
        lambda w: "_".join(map(str.title, w)), lambda w: "-".join(w).lower(),
    ])
    return [style(w) for w in words]


def some_key() -> str:
    return identifier_style([" ".join(pick(nouns) for _ in range(random.randint(1, 2)))])[0]


def segments(values: list[str]) -> str:
    """As in the messages of banks, insurers and hospitals, which have codes in place of keys."""
    tag, gap, end = pick([("??#", "*", "~"), ("???", "+", "'"), ("???", "|", ""), (":##?", ":", ""), (":##", ":", ""), ("???", ";", "")])

    def segment(value: str) -> str:
        codes = [shaped(pick(["#", "##", "??", "?", "", ""])) for _ in range(0 if gap == ":" else random.randint(0, 3))]
        value = recase(value, str.upper) if chance(0.6) else value
        if re.fullmatch("\x01PERSON[^\x03]*\x03", value) and gap in "*|;":
            value = value.replace(" ", "\x03" + gap.replace("|", "^") + "\x01PERSON\x02", 1)
        return gap.join([shaped(tag), *codes, value]) + end

    return "\n".join(map(segment, values))


def table(keys: list[str], rows: list[list[str]]) -> str:
    """The redactor shows the model a tab as a bar."""
    gap, edge = pick([(",", ""), (",", ""), (";", ""), (" | ", ""), (" | ", "|"), ('","', '"'), ("</td><td>", "")])
    head = [[key.title() for key in keys] if chance(0.5) else identifier_style(keys)] if chance(0.7) else []
    rule = [["---"] * len(keys)] if head and edge == "|" else []
    return "\n".join(edge + gap.join(row).replace("\n", " ") + edge for row in head + rule + rows)


def laid_out(fields: list[Field]) -> str:
    keys, values = [key for key, _ in fields], [value for _, value in fields]
    kind = random.random()
    if kind < 0.48:
        case: Callable[[str], str] = pick([str.title, str.title, str.capitalize, str.upper, lambda key: key])
        line = pick(["{}: {}"] * 6 + ["- {}: {}", "**{}:** {}", "- **{}**: {}", "* {} - {}", "| {} | {} |", "{}\n{}", "{} {}",
                                      "{}:\n{}", "<li>{}: {}</li>", "<td>{}</td><td>{}</td>", "<b>{}:</b> {}<br>", "{}: [{}]",
                                      "{} ...... {}", "{} | {}"])
        return pick(["\n"] * 5 + [", ", " ", "; "]).join(line.format(key if key.isupper() else case(key), value) for key, value in fields)
    pairs = list(zip(identifier_style(keys), values))
    if kind < 0.63:
        quote = pick("\"\"\"'")
        members = [f"{quote}{k}{quote}: " + (v if plain(v).isdigit() and chance(0.7) else quote + v + quote) for k, v in pairs]
        body = "{" + pick([", ", ",\n"]).join(members) + "}"
        return f"{quote}{some_key()}{quote}: {body}," if chance(0.4) else body
    if kind < 0.75:
        outer, gap = some_key(), pick(["\n", ""])
        if chance(0.25):
            return f"<{outer} " + " ".join(f'{k}="{v}"' for k, v in pairs) + "/>"
        body = gap.join(f"<{k}>{v}</{k}>" for k, v in pairs)
        return f"<{outer}>{gap}{body}{gap}</{outer}>" if chance(0.6) else body
    if kind < 0.82:
        return segments(values)
    if kind < 0.85:
        return f"INSERT INTO {some_key()} ({', '.join(k for k, _ in pairs)}) VALUES ('" + "', '".join(values) + "');"
    if kind < 0.96:
        line = pick(["{}={}", "{}={}", '{}="{}"', "{}: {}", "{} = '{}'", "--{} {}", "export {}={}", "- {}: {}"])
        return pick([" ", ", ", "&", "\n", ";"]).join(line.format(k, v) for k, v in pairs)
    gap = pick([",", ",", ";", " | ", '","', "', '"])
    return (gap.join(k for k, _ in pairs) + "\n" if chance(0.4) else "") + gap.join(v.replace("\n", " ") for v in values)
