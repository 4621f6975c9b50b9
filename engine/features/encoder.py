"""Texts as vectors, each encoded once and then read from a cache."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from engine.features.revision import pinned_revision, unavailable
from engine.home import home
from engine.settings import HASHING, Settings

_HASHING_DIM = 384
_TOKENS_PER_BATCH = 512
_PAD_TO = 8
_WAIT_EVERY = 16


class Encoder:
    """The mean of a transformer's token vectors, at unit length. The model loads only if the cache falls short."""

    def __init__(self, settings: Settings) -> None:
        self.name, self.max_tokens = settings.encoder, settings.max_tokens

    @cached_property
    def revision(self) -> str:
        return pinned_revision(self.name)

    def __call__(self, texts: Sequence[str], progress: Callable[[float], None] = lambda done: None) -> np.ndarray:
        if not len(texts):
            return self([""])[:0]
        if self.name == HASHING:
            return _hashed_words(texts)
        path = home() / "encoders" / f"{self.revision}-{self.max_tokens}.sqlite"
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return self._through(path, texts, progress)
        except sqlite3.OperationalError as error:
            raise OSError(f"{path} cannot be written: {error}") from error
        except sqlite3.DatabaseError:
            # It is damaged, and holds nothing that cannot be made again.
            path.unlink(missing_ok=True)
            return self._through(path, texts, progress)

    def _through(self, path: Path, texts: Sequence[str], progress: Callable[[float], None]) -> np.ndarray:
        with closing(sqlite3.connect(path, timeout=120)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (text BLOB PRIMARY KEY, vector BLOB)")
            vectors = {}
            for text in set(texts):
                if row := cache.execute("SELECT vector FROM vectors WHERE text = ?", [_key(text)]).fetchone():
                    vectors[text] = row[0]
            missing = sorted(set(texts) - set(vectors))
            for done, (text, vector) in enumerate(self._encode(missing), start=1):
                vectors[text] = vector.tobytes()
                if done % 256 == 0 or done == len(missing):
                    progress(done / len(missing))
            with cache:
                rows = [(_key(text), vectors[text]) for text in missing]
                cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
        return np.stack([np.frombuffer(vectors[text], np.float32) for text in texts])

    @cached_property
    def _transformer(self) -> tuple[Any, Any]:
        return load_transformer(self.name)

    def _encode(self, texts: list[str]) -> Iterator[tuple[str, np.ndarray]]:
        """A text's own length sets the shape of its batch, so rounding does not depend on the other texts."""
        if not texts:
            return
        import torch

        tokenizer, model = self._transformer
        limit = min(self.max_tokens, tokenizer.model_max_length)
        by_width = defaultdict(list)
        for text, ids in zip(texts, tokenizer(texts, truncation=True, max_length=limit)["input_ids"], strict=True):
            by_width[min(limit, -(-max(1, len(ids)) // _PAD_TO) * _PAD_TO)].append((text, ids))
        tokens_per_batch = _TOKENS_PER_BATCH * (16 if model.device.type == "cuda" else 1)
        for width, group in by_width.items():
            size = max(1, tokens_per_batch // width)
            # A GPU is waited for once in many batches.
            for first in range(0, len(group), _WAIT_EVERY * size):
                some = group[first : first + _WAIT_EVERY * size]
                padded = np.full((-(-len(some) // size) * size, width), tokenizer.pad_token_id or 0)
                lengths = np.ones(len(padded), dtype=np.int64)
                for row, (_, ids) in enumerate(some):
                    padded[row, : len(ids)], lengths[row] = ids, max(1, len(ids))
                inputs = (
                    torch.from_numpy(each).to(model.device) for each in (padded, np.arange(width) < lengths[:, None])
                )
                with torch.inference_mode():
                    pooled = [
                        (model(input_ids=ids, attention_mask=mask.long())[0].float() * mask[..., None]).sum(1)
                        for ids, mask in zip(*(each.split(size) for each in inputs), strict=True)
                    ]
                vectors = torch.nn.functional.normalize(torch.cat(pooled)).cpu().numpy()
                yield from zip((text for text, _ in some), vectors, strict=False)


def load_transformer(name: str, head: str = "AutoModel") -> tuple[Any, Any]:
    """A tokenizer, and its model on the best device."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder = Path(name).expanduser()
    source, revision = (str(folder), "main") if folder.is_dir() else (name, pinned_revision(name))
    on_gpu = torch.cuda.is_available()
    has_bfloat16 = torch.cuda.is_bf16_supported() if on_gpu else torch.cpu._is_avx512_bf16_supported()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, revision=revision)
        model = getattr(transformers, head).from_pretrained(
            source, revision=revision, dtype=torch.bfloat16 if has_bfloat16 else torch.float32
        )
    except (OSError, ValueError) as error:
        raise unavailable(name) from error
    return tokenizer, model.to("cuda" if on_gpu else "cpu").eval()


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


def _hashed_words(texts: Sequence[str]) -> np.ndarray:
    from sklearn.feature_extraction.text import HashingVectorizer

    words = HashingVectorizer(n_features=_HASHING_DIM, stop_words="english", binary=True, dtype=np.float32)
    return words.transform(texts).toarray()
