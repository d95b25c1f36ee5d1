//! An Axelor application's models, views and actions, read from its XML.
