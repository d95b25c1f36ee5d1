//! An Axelor application's models, views and actions, read from its XML.
//!
//! Loading parses every file into a compact tree and indexes it by name. Actions, forms, Limits and expressions are
//! compiled when first asked for, and cached.

mod actions;
mod application;
mod catalog;
mod chain;
mod derived;
pub mod digest;
mod expression;
mod form;
mod loading;
mod models;
mod origin;
mod reach;
mod repositories;
mod views;
pub mod workflows;
mod xml;

pub use actions::{
    Action, ActionKind, AttributeLine, Check, ContextEntry, GroupItem, Message, MessageKind, MethodAction,
    RecordAction, RecordField, ScriptAction, ViewAction, ViewChoice,
};
pub use application::{Application, UnknownModel};
pub use catalog::Catalog;
pub use chain::{Chain, Keyword, Step, StepKind};
pub use expression::{Code, Expression, ExpressionKind, JavaCall, Query, Select};
pub use form::{FieldSource, Form, FormField, FormKind, Limit, LimitKind, Widget, WidgetKind};
pub use loading::{Module, Sources};
pub use models::{Constant, Enum, EnumItem, Field, FieldKind, Finder, Model, Sequence};
pub use origin::Origin;
pub use reach::{JavaPoint, Point, PointKind, Reach};
pub use repositories::RepositoryMethod;
pub use views::{
    ATTRIBUTE_RULES, AttributeRule, Definition, Menu, Outlines, Selection, SelectionOption, has_xpath_prefix,
};
pub use workflows::Workflow;
