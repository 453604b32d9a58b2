import pytest

presidio = pytest.importorskip("presidio_analyzer", reason="Presidio's analyzer is not installed.")
anonymizer = pytest.importorskip("presidio_anonymizer", reason="Presidio's anonymizer is not installed.")


def test_presidio_anonymizes_what_the_recognizer_finds(ner):
    import spacy

    from nestner.presidio import NestnerRecognizer

    engine = presidio.nlp_engine.SpacyNlpEngine()
    engine.nlp = {"en": spacy.blank("en")}
    registry = presidio.RecognizerRegistry([NestnerRecognizer(ner)])
    analyzer = presidio.AnalyzerEngine(registry=registry, nlp_engine=engine)
    text = "😀 Ada Lovelace is on +44 20 7946 0958."

    found = analyzer.analyze(text, "en", return_decision_process=True)
    phones = analyzer.analyze(text, "en", entities=["PHONE_NUMBER"])

    assert anonymizer.AnonymizerEngine().anonymize(text, found).text == "😀 <PERSON> is on <PHONE_NUMBER>."
    assert [text[phone.start : phone.end] for phone in phones] == ["+44 20 7946 0958"]
