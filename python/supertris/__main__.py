"""`python -m supertris`."""

from supertris._apps.cli import main

if __name__ == "__main__":
    main()
