"""Presidio's analyzer on Flask and Gunicorn, with a worker for each processor, on a free loopback port."""
import os
import socket
import sys

import spacy
import tldextract
from flask import Flask, Response, jsonify, request
from gunicorn.app.base import BaseApplication
from presidio_analyzer import AnalyzerEngine


class Service(BaseApplication):
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self.app = app
        self.listener = listener
        super().__init__()

    def load_config(self) -> None:
        self.cfg.set("bind", f"fd://{self.listener.detach()}")
        self.cfg.set("workers", len(os.sched_getaffinity(0)))
        self.cfg.set("loglevel", "warning")
        if "control_socket_disable" in self.cfg.settings:
            self.cfg.set("control_socket_disable", True)

    def load(self) -> Flask:
        return self.app


def main() -> None:
    # Presidio would otherwise download the model, and the list of domain suffixes.
    if not spacy.util.is_package("en_core_web_lg"):
        sys.exit("This Python lacks en_core_web_lg.")
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    engine = AnalyzerEngine()
    engine.analyze("Ada Lovelace is at ada@example.org.", "en")
    app = Flask(__name__)

    @app.post("/analyze")
    def analyze() -> Response:
        body = request.get_json()
        return jsonify([result.to_dict() for result in engine.analyze(body["text"], body["language"])])

    listener = socket.create_server(("127.0.0.1", 0))
    print(f"Ready at http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    Service(app, listener).run()


if __name__ == "__main__":
    main()
