"""The language, with no law in it: folding, stems, sentences, numbers and dates."""
