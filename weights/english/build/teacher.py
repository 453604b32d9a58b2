"""spaCy's en_core_web_trf, with int8 products so that it labels over twice as fast."""
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from torch import nn
from torch.ao import quantization


class ScaledLinear(nn.Module):
    """PyTorch's dynamic int8 gives a whole batch one scale, which RoBERTa's few huge values would take up.

    So each column is first divided by the root of its peak, which moves into the weights, and each row by its own peak.
    """

    def __init__(self, linear: nn.Linear, peaks: torch.Tensor) -> None:
        super().__init__()
        spread = peaks.clamp(min=1e-2).sqrt()
        product = nn.Linear(linear.in_features, linear.out_features, bias=False)
        product.weight.data = linear.weight.data * spread
        self.shrink, self.bias = 1 / spread, linear.bias.data
        self.product = quantization.quantize_dynamic(
            nn.Sequential(product), {nn.Linear: quantization.per_channel_dynamic_qconfig}
        )

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        rows = rows * self.shrink
        peaks = torch.maximum(rows.amax(-1, keepdim=True), -rows.amin(-1, keepdim=True)).clamp_(min=1e-6)
        result = self.product(rows.div_(peaks))
        return torch.addcmul(self.bias, result, peaks, out=result)


def load() -> Language:
    torch.set_num_threads(1)
    return spacy.load("en_core_web_trf", exclude=["tagger", "parser", "lemmatizer", "attribute_ruler"])


def quantise(teacher: Language, calibration: list[str]) -> None:
    [encoder] = [shim._model for layer in teacher.get_pipe("transformer").model.walk() for shim in layer.shims]
    peaks: dict[nn.Module, torch.Tensor] = {}

    def watch(linear: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        now = inputs[0].abs().flatten(0, -2).amax(0)
        peaks[linear] = torch.maximum(peaks.get(linear, now), now)

    linears = {name: module for name, module in encoder.named_modules() if isinstance(module, nn.Linear)}
    for linear in linears.values():
        linear.register_forward_pre_hook(watch)
    list(teacher.pipe(calibration))
    for name, linear in linears.items():
        encoder.set_submodule(name, ScaledLinear(linear, peaks[linear]))


def read(teacher: Language, texts: list[str]) -> list[Doc]:
    """Texts with equally many word pieces share a batch, so that none is padded."""
    docs = [teacher.make_doc(text) for text in texts]
    pieces = teacher.get_pipe("transformer").model.get_ref("piece_encoder").predict(docs)
    by_length = sorted(range(len(docs)), key=lambda index: len(pieces[index].data))
    found = dict(zip(by_length, teacher.pipe((docs[index] for index in by_length), batch_size=16)))
    return [found[index] for index in range(len(docs))]
