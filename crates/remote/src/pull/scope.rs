//! Which relations a pull follows.

use std::collections::HashSet;

use greenroom_access::{FIELD_PERMISSION_MODEL, FIELD_RULE_MODEL, PERMISSION_MODEL, RIGHTS_MODELS, ROLE_MODEL};
use greenroom_application::{Field, FieldKind, Model};
use greenroom_store::Part;

pub(super) const CUSTOM_FIELD: &str = "com.axelor.meta.db.MetaJsonField";
pub(super) const CUSTOM_MODEL: &str = "com.axelor.meta.db.MetaJsonModel";
const META: &str = "com.axelor.meta.db";

pub(super) enum Scope {
    Records,
    /// With the names that the parameters of conditions read, such as `companySet`.
    Rights(HashSet<String>),
    Customisations,
}

/// Why a record comes, which decides how much comes with it. Lines have their owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Rank {
    Referred,
    Table,
    Asked,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Follow {
    Never,
    /// A list that is not long.
    IfShort,
    Always,
}

impl Scope {
    pub(super) fn follows(&self, model: &Model, field: &Field, target: &Model, rank: Rank) -> Follow {
        let is_mapped = is_mapped(field);
        let follows = match self {
            Self::Records => return of_records(model, field, target, rank),
            Self::Rights(_) if field.implicit => false,
            Self::Rights(_) if is_rights(model) && is_rights(target) => !is_mapped || target.root == FIELD_RULE_MODEL,
            Self::Rights(read) => {
                read.contains(&field.name) || !is_rights(model) && !is_mapped && field.kind.is_reference()
            }
            Self::Customisations => {
                model.root == CUSTOM_FIELD && [CUSTOM_MODEL, ROLE_MODEL].contains(&target.root.as_str())
            }
        };
        if follows { Follow::Always } else { Follow::Never }
    }

    pub(super) fn part_of(&self, model: &Model) -> Part {
        match self {
            Self::Rights(_) if is_rights(model) => Part::Rights,
            Self::Customisations if [CUSTOM_FIELD, CUSTOM_MODEL].contains(&model.root.as_str()) => Part::Customisations,
            _ => Part::Records,
        }
    }
}

fn of_records(model: &Model, field: &Field, target: &Model, rank: Rank) -> Follow {
    let is_list = field.kind.is_collection();
    // Rights and the platform's descriptions have pulls of their own, or are made from the checkout.
    let is_elsewhere = [PERMISSION_MODEL, FIELD_PERMISSION_MODEL].contains(&target.root.as_str())
        || is_list && target.package() == META && target.name != "MetaFile";
    match rank {
        _ if is_elsewhere => Follow::Never,
        _ if !is_list => Follow::Always,
        Rank::Asked if is_owned(field) || !is_mapped(field) => Follow::Always,
        Rank::Asked => Follow::IfShort,
        // Records that refer to a customer or a user are not part of that customer or user.
        _ if is_mapped(field) && (!is_owned(field) || is_rights(model)) => Follow::Never,
        _ => Follow::IfShort,
    }
}

pub(super) fn is_rights(model: &Model) -> bool {
    RIGHTS_MODELS.contains(&model.root.as_str())
}

/// Whether the other side holds the relation.
pub(super) fn is_mapped(field: &Field) -> bool {
    field.mapped_by.is_some() && field.kind != FieldKind::ManyToOne
}

pub(super) fn is_owned(field: &Field) -> bool {
    field.kind == FieldKind::OneToMany && (field.orphan_removal || field.mapped_by.is_none())
}
