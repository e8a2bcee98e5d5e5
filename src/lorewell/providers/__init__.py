"""All calls to models and outside services: language models, embedders, OCR, transcription and web search."""
