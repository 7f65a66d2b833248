"""The coherence and CPU time of the build's LDA, beside gensim's on the same term counts.

python benchmarks/topics.py wikispeedia.mcbi
"""

import time
from pathlib import Path

import click
import numpy as np
from gensim.matutils import Sparse2Corpus
from gensim.models import LdaModel
from threadpoolctl import threadpool_limits

from mcbi_tui import Project
from mcbi_tui.index.matrices import document_frequency
from mcbi_tui.topics import lda
from mcbi_tui.topics.build import fit_lda


def ours(counts, topics):
    return fit_lda(counts, topics)["topics/terms"]


def gensims(counts, topics, passes):
    """After the usual filter: terms in five documents or more, and in at most half."""
    spread = document_frequency(counts)
    kept = np.flatnonzero((spread >= 5) & (spread <= counts.shape[0] / 2))
    corpus = list(Sparse2Corpus(counts[:, kept].astype(int), documents_columns=False))
    model = LdaModel(corpus, topics, dict(enumerate(kept)), passes=passes, random_state=0)
    return kept[np.argsort(-model.get_topics(), axis=1)[:, :10]]


@click.command(help=__doc__)
@click.argument("path", type=Path)
@click.option("--passes", multiple=True, default=(1, 3), help="gensim's passes; its default is 1.")
def main(path, passes):
    with Project.open(path) as project:
        counts = project.index.document_terms
    topics = lda.default_topic_count(counts.shape[0])
    runs = [("mcbi", ours, ()), *((f"gensim, passes={n}", gensims, (n,)) for n in passes)]
    print(f"{topics} topics; NPMI of each topic's ten best terms, by document")
    for name, fit, options in runs:
        with threadpool_limits(1):
            start = time.process_time()
            terms = fit(counts, topics, *options)
            seconds = time.process_time() - start
        print(f"{name:20} NPMI {lda.coherence(counts, terms).mean():6.3f} {seconds:6.1f} s")


if __name__ == "__main__":
    main()
