"""Hand-made runs, for tests of what is done with a run after it has ended."""

from datetime import UTC, datetime
from uuid import uuid4

from core.evidence.markup import escape
from core.records.answer import Claim, Reflection
from core.records.evidence import Evidence
from core.records.options import RunSettings
from core.records.run import Run

SCRIPTS = {
    "Chinese": "这座桥长四百一十米。",
    "Japanese": "この橋はとても長いです。",
    "Korean": "이 다리는 매우 깁니다.",
    "Arabic": "يبلغ طول الجسر 410 أمتار.",
    "Hebrew": "אורך הגשר הוא 410 מטרים.",
    "Hindi": "पुल की लंबाई चार सौ दस मीटर है।",
    "Thai": "สะพานนี้ยาวสี่ร้อยสิบเมตร",
    "Russian": "Длина моста составляет 410 метров.",
    "Greek": "Η γέφυρα έχει μήκος 410 μέτρα.",
}


def evidence(quote, source_id="survey", **fields):
    fields = {"title": source_id.title(), "id": f"e-{source_id}", **fields}
    return Evidence(source_id=source_id, claim=quote, quote=quote, passage=quote, **fields)


def reflection(round=1, score=0.8, coverage=1.0, decision="approve"):
    return Reflection(
        round=round,
        draft="",
        quality_score=score,
        coverage=coverage,
        supported_share=1.0,
        decision=decision,
    )


def finished_run(*quotes, **fields):
    """A run whose answer is its quotes, each cited."""
    cited = [evidence(q, f"source{n}") if isinstance(q, str) else q for n, q in enumerate(quotes)]
    sentences = [f"{escape(item.quote)} [{n}]" for n, item in enumerate(cited, 1)]
    defaults = {
        "id": uuid4().hex,
        "question": "How long is the bridge?",
        "state": "finished",
        "status": "ok",
        "created_at": datetime(2026, 3, 2, 9, 30, tzinfo=UTC),
        "settings": RunSettings(sources=["documents"], version="1.0"),
        "answer": "\n\n".join(["## Summary", *sentences]),
        "answer_round": 1,
        "claims": [
            Claim(text=item.quote, evidence_ids=[item.id], supported=True, reason="Quoted")
            for item in cited
        ],
        "supporting_evidence": cited,
        "reflections": [reflection()],
        "quality_score": 0.8,
        "coverage": 1.0,
    }
    return Run(**defaults | fields)
