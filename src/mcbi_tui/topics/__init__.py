"""LDA clusters, their suggestions and subtopics, and which documents are major or noise."""
