"""The mathematics, on integers and arrays only; docs/mathematics.rst has the proofs."""
