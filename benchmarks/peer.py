"""What a person would run instead of `mcbi build`: lemmas, Phrases and Word2Vec on all cores.

python benchmarks/peer.py SOURCE...
"""

import os
import re
import sys
from functools import cache

import simplemma
from gensim.models import Phrases, Word2Vec
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS
from gensim.models.word2vec import MAX_WORDS_IN_BATCH

from mcbi_tui.corpus.readers import read_documents

LETTERS = re.compile(r"[^\W\d_]+")


@cache
def normal_form(word: str) -> str:
    return (simplemma.lemmatize(word, lang="en") if word.islower() else word).lower()


texts = [list(map(normal_form, LETTERS.findall(d.text))) for d in read_documents(sys.argv[1:])]
joiner = Phrases(texts, threshold=50, connector_words=ENGLISH_CONNECTOR_WORDS).freeze()
# Word2Vec would drop the rest of a longer text.
pieces = [
    joined[start : start + MAX_WORDS_IN_BATCH]
    for joined in map(joiner.__getitem__, texts)
    for start in range(0, len(joined), MAX_WORDS_IN_BATCH)
]
del texts
Word2Vec(pieces, workers=os.cpu_count())
