"""What long counts and long proofs share: a `journal` of the parts done, and running them on
`executors`, whose `workers` keep their tables from one part to the next."""
