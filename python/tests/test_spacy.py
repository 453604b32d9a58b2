import pytest

spacy = pytest.importorskip("spacy", reason="spaCy is not installed.")


def test_a_saved_pipeline_fills_spans_and_ents(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("nestner", config={"set_ents": True})
    nlp.to_disk(tmp_path)
    text = "🎉 The Bank of England hired Ada Lovelace."

    doc, empty = spacy.load(tmp_path).pipe([text, ""])

    spans = [(span.text, span.label_) for span in doc.spans["sc"]]
    assert spans[1:] == [("England", "GPE"), ("Ada Lovelace", "PERSON")]
    assert [entity.label_ for entity in doc.ents] == ["ORG", "PERSON"]
    assert len(doc.spans["sc"].attrs["scores"]) == 3
    assert not empty.spans["sc"]
    alone = nlp(text)
    assert [(span.text, span.label_) for span in alone.spans["sc"]] == spans
