"""LDA clusters, their suggestions and subtopics, and which documents are major or noise."""

# What documents are compared by. All but the first are from Zhao et al.
FEATURES = ("ensemble", "word2vec", "word2vec-plus", "outside", "doc2vec", "rank")
