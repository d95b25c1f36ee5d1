//! Black-box tests of the two binaries.
