"""Bill encoders, member encoders and heads. Yang et al.'s model and nearly every baseline is one of each."""
