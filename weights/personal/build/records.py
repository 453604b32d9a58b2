"""Lays fields out as forms, Markdown, JSON, XML, tables and key=value text."""
import random
import re

from items import chance, pick

Field = tuple[str, str]


def identifier_style(keys: list[str]) -> list[str]:
    words = [re.findall(r"[^\W_]+", key.replace("'", "")) or ["no"] for key in keys]
    # Keys are often cut short, and the value must then speak for itself.
    words = [[word[: random.randint(2, 4)] for word in key] if chance(0.12) else key for key in words]
    style = pick([
        lambda w: "_".join(w).lower(), lambda w: "_".join(w).lower(), lambda w: "_".join(w).upper(),
        lambda w: "".join(map(str.title, w)), lambda w: w[0].lower() + "".join(map(str.title, w[1:])),
        lambda w: "_".join(map(str.title, w)), lambda w: "-".join(w).lower(),
    ])
    return [style(w) for w in words]


def laid_out(fields: list[Field]) -> str:
    keys, values = [key for key, _ in fields], [value for _, value in fields]
    kind = random.random()
    if kind < 0.5:
        case = pick([str.title, str.title, str.capitalize, str.upper, str])
        line = pick(["{}: {}"] * 6 + ["- {}: {}", "**{}:** {}", "- **{}**: {}", "* {} - {}", "| {} | {} |", "{}\n{}", "{} {}",
                                      "{}:\n{}", "<li>{}: {}</li>", "<td>{}</td><td>{}</td>", "<b>{}:</b> {}<br>", "{}: [{}]"])
        return pick(["\n"] * 5 + [", ", " ", "; "]).join(line.format(key if key.isupper() else case(key), value) for key, value in fields)
    pairs = list(zip(identifier_style(keys), values))
    if kind < 0.65:
        quote = pick("\"\"\"'")
        return "{" + pick([", ", ",\n"]).join(f"{quote}{k}{quote}: {quote}{v}{quote}" for k, v in pairs) + "}"
    if kind < 0.73:
        return pick(["\n", ""]).join(f"<{k}>{v}</{k}>" for k, v in pairs)
    if kind < 0.86:
        line = pick(["{}={}", "{}={}", '{}="{}"', "{}: {}", "{} = '{}'"])
        return pick([" ", ", ", "&", "\n", ";"]).join(line.format(k, v) for k, v in pairs)
    gap = pick([",", ",", ";", " | ", '","', "', '"])
    return (gap.join(k for k, _ in pairs) + "\n" if chance(0.4) else "") + gap.join(v.replace("\n", " ") for v in values)
