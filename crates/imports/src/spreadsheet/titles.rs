//! Which field a column's title means, in one language.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use greenroom_application::{Application, Field, Model};

/// Gives a title in the language, where it has a translation.
pub(super) type Translate<'a> = Box<dyn Fn(&str) -> Option<String> + 'a>;

/// How closely a column's title is like a field's, from the closest on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness {
    Name,
    Title,
    NameInAnyCase,
    TitleInAnyCase,
    TitleWithoutPunctuation,
    NameWithoutPunctuation,
}

impl Likeness {
    const ALL: [Self; 6] = [
        Self::Name,
        Self::Title,
        Self::NameInAnyCase,
        Self::TitleInAnyCase,
        Self::TitleWithoutPunctuation,
        Self::NameWithoutPunctuation,
    ];

    /// `%` is never mere punctuation: a rate is not an amount.
    fn key(self, text: &str) -> String {
        let kept =
            |keep: fn(&char) -> bool| -> String { text.chars().filter(keep).flat_map(char::to_lowercase).collect() };
        match self {
            Self::Name | Self::Title => text.to_owned(),
            Self::NameInAnyCase | Self::TitleInAnyCase => kept(|c| !c.is_whitespace() && !"_-.".contains(*c)),
            Self::TitleWithoutPunctuation | Self::NameWithoutPunctuation => kept(|c| c.is_alphanumeric() || *c == '%'),
        }
    }
}

type Index<'a> = HashMap<(Likeness, String), Vec<&'a Field>>;

pub(super) struct Titles<'a> {
    pub(super) application: &'a Application,
    pub(super) model: &'a Model,
    translate: Translate<'a>,
    /// By model, as they are needed.
    indexes: RefCell<HashMap<&'a str, Rc<Index<'a>>>>,
}

impl<'a> Titles<'a> {
    pub(super) fn new(application: &'a Application, model: &'a Model, translate: Translate<'a>) -> Self {
        Self { application, model, translate, indexes: RefCell::default() }
    }

    pub(super) fn translated(&self, title: &str) -> String {
        (self.translate)(title).unwrap_or_else(|| title.to_owned())
    }

    /// Several where nothing tells them apart. Of fields with one title, the one that has it as its name is meant, or
    /// else the one that the model's list shows, since a list is what gets exported.
    pub(super) fn fields(&self, model: &'a Model, title: &str) -> Vec<&'a Field> {
        let index = Rc::clone(self.indexes.borrow_mut().entry(&model.full_name).or_insert_with(|| self.index(model)));
        let alike = |likeness: Likeness| index.get(&(likeness, likeness.key(title.trim())));
        let Some(fields) = Likeness::ALL.into_iter().find_map(alike) else { return Vec::new() };
        if fields.len() == 1 {
            return fields.clone();
        }
        let only = |is_meant: &dyn Fn(&Field) -> bool| {
            Some(fields.iter().copied().filter(|field| is_meant(field)).collect::<Vec<_>>()).filter(|it| it.len() == 1)
        };
        let columns = self.application.grid_columns(model);
        only(&|field| Likeness::NameInAnyCase.key(&field.name) == Likeness::NameInAnyCase.key(title))
            .or_else(|| only(&|field| columns.contains(&key_of(field))))
            .unwrap_or_else(|| fields.clone())
    }

    fn index(&self, model: &'a Model) -> Rc<Index<'a>> {
        let mut index = Index::new();
        for field in model.fields().chain(model.custom_fields()) {
            let (names, title) = ([field.name.clone(), key_of(field)], [self.translated(&field.label())]);
            for likeness in Likeness::ALL {
                let is_name =
                    matches!(likeness, Likeness::Name | Likeness::NameInAnyCase | Likeness::NameWithoutPunctuation);
                let mut keys: Vec<_> =
                    if is_name { &names[..] } else { &title[..] }.iter().map(|it| likeness.key(it)).collect();
                keys.dedup();
                for key in keys.into_iter().filter(|key| !key.is_empty()) {
                    let fields = index.entry((likeness, key)).or_default();
                    // A real field hides a custom one of its name.
                    if !is_name || fields.is_empty() || field.stored_in.is_none() {
                        fields.push(field.as_ref());
                    }
                }
            }
        }
        Rc::new(index)
    }
}

/// What a record calls the field: `price`, or `attrs.color`.
pub(super) fn key_of(field: &Field) -> String {
    match &field.stored_in {
        Some(holder) if !field.name.contains('.') => format!("{holder}.{}", field.name),
        _ => field.name.clone(),
    }
}
