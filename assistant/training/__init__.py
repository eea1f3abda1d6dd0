"""From the corpus to a served model, and its evaluation. The only importer of torch and scikit-learn."""
