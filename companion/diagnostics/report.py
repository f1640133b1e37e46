"""`companion report`: a page that an owner can post in public.

It is made only of numbers and our own fixed words, so nothing personal has to be filtered out.
"""

from collections.abc import Sequence
from pathlib import Path

from companion import __version__
from companion.diagnostics import machine
from companion.diagnostics.doctor import Finding, examine, instruct
from companion.diagnostics.speed import Row, measure_speed
from companion.settings.keys import Settings


def make_report(settings: Settings, file: Path, mistakes: Sequence[str]) -> str:
    temperature_before = machine.temperature()
    findings = list(examine(settings, file, mistakes))
    instruct("Thank you. The rest is silent, and takes a minute or two.")
    speed = list(measure_speed(settings))
    sections = (_machine_rows(temperature_before), speed, _part_rows(findings))
    return "\n\n".join("\n".join(f"{label:13}{text}" for label, text in rows) for rows in sections)


def _machine_rows(temperature_before: str) -> list[Row]:
    temperature = machine.temperature()
    if machine.UNKNOWN not in (temperature_before, temperature):
        temperature = f"{temperature_before} before, {temperature} after"
    return [
        ("release", __version__),
        ("machine", machine.model()),
        ("system", machine.system()),
        ("memory", machine.memory()),
        ("temperature", temperature),
        ("throttling", machine.throttling()),
    ]


def _part_rows(findings: Sequence[Finding]) -> list[Row]:
    """One row a part. It shows the part's fault, if it has any."""
    worst: dict[str, Finding] = {}
    for finding in findings:
        if finding.cure or finding.part not in worst:
            worst[finding.part] = finding
    return [(part, f"{finding.status:6}{finding.public}".rstrip()) for part, finding in worst.items()]
