"""The version, which CMake and the wheel's build also read from this file."""

__version__ = "0.2.0"
