"""The pretrained encoder. It runs on this machine; only its own files are downloaded."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from mcbi_tui.errors import McbiError
from mcbi_tui.progress import Progress

ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_TOKENIZER = "tokenizer.json"
_ONNX_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_PROBE_SECONDS = 4
_BATCH_TOKENS = 2048
_LONGEST_INPUT = 128

Encoder = Callable[[Sequence[str]], np.ndarray]


def choose_encoder(language: str, name: str | None, progress: Progress) -> Encoder | None:
    """The encoder that was asked for, or else the language's own if it can be had."""
    if name is None and language != "en" and not find_spec("sentence_transformers"):
        return None
    try:
        return _load(name or (ENGLISH if language == "en" else MULTILINGUAL), progress)
    except McbiError:
        raise
    except Exception as error:  # The hub and both runtimes each have a family of their own.
        if name is not None:
            reason = str(error).partition("\n")[0]
            raise McbiError(
                f"Cannot load the encoder '{name}' ({reason}). "
                "Give a model's folder, or its name on Hugging Face."
            ) from error
        progress.note("The pretrained encoder is out of reach, so mcbi uses the corpus alone.")
        return None


def _load(name: str, progress: Progress) -> Encoder:
    folder = Path(name).expanduser()
    if folder.is_dir():
        model = next((folder / file for file in _ONNX_FILES if (folder / file).is_file()), None)
        return _onnx(folder / _TOKENIZER, model) if model else _torch(str(folder), cached=True)
    if name.startswith((".", "~")) or folder.is_absolute():
        raise McbiError(f"The encoder folder {name} does not exist. Check the path.")
    if name == ENGLISH:
        return _onnx(*_fetch(name, [_TOKENIZER, _ONNX_FILES[0]], progress))
    _require_extra()
    _fetch(name, ["config.json"], progress)
    try:
        return _torch(name, cached=True)
    except (OSError, ValueError):
        return _torch(name, cached=False)


def _fetch(name: str, files: list[str], progress: Progress) -> list[Path]:
    import huggingface_hub as hub
    from huggingface_hub.utils import disable_progress_bars, logging

    disable_progress_bars()
    logging.set_verbosity_error()
    cached = [hub.try_to_load_from_cache(name, file) for file in files]
    if all(isinstance(path, str) for path in cached):
        return [Path(str(path)) for path in cached]
    # A download retries for minutes when there is no network; this fails at once.
    hub.get_hf_file_metadata(hub.hf_hub_url(name, files[0]), timeout=_PROBE_SECONDS)
    progress.note(f"Downloading the encoder {name}, once. None of your text is sent.")
    return [Path(hub.hf_hub_download(name, file)) for file in files]


def _onnx(tokenizer_file: Path, model_file: Path) -> Encoder:
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_LONGEST_INPUT)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The build shares the cores out itself.
    options.log_severity_level = 3
    model = onnxruntime.InferenceSession(model_file, options, ["CPUExecutionProvider"])

    def encode_batch(ids: np.ndarray) -> np.ndarray:
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        feed = {needed.name: given[needed.name] for needed in model.get_inputs()}
        return np.einsum("itd->id", model.run(None, feed)[0]) / ids.shape[1]

    def encode(texts: Sequence[str]) -> np.ndarray:
        ids = [tokenizer.encode(text).ids for text in texts]
        lengths = np.array([len(row) for row in ids])
        # Batches of one length need no padding.
        batches = [
            batch
            for length in np.unique(lengths)
            for rows in [np.flatnonzero(lengths == length)]
            for batch in np.array_split(rows, len(rows) * length // _BATCH_TOKENS + 1)
        ]
        vectors = [encode_batch(np.array([ids[row] for row in b], np.int64)) for b in batches]
        return np.concatenate(vectors)[np.argsort(np.concatenate(batches))]

    return encode


def _require_extra() -> None:
    if not find_spec("sentence_transformers"):
        raise McbiError(
            "This encoder needs the multilingual extra. "
            'In the mcbi folder, run: pip install ".[multilingual]"'
        )


def _torch(name: str, cached: bool) -> Encoder:
    _require_extra()
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.utils.logging.disable_progress_bar()
    transformers.utils.logging.set_verbosity_error()
    model = SentenceTransformer(name, local_files_only=cached, trust_remote_code=False)
    return lambda texts: np.asarray(model.encode(list(texts), batch_size=256))
