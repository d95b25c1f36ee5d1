//! The Playbooks screen.
