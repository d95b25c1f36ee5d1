//! Reads, checks and submits playbooks to a local tenant.
