//! Reading a server's rights, customisations and records.
