//! What a model's declarations say of the Java classes that are generated from it.

use greenroom_source::Spanned;

use super::Model;
use crate::xml::Element;

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| *letter != '_').map(|letter| letter.to_ascii_lowercase())
}

fn default_table(model: &Model) -> String {
    let prefix = model.package().trim_end_matches(".db").rsplit('.').next().unwrap_or_default();
    let letters: Vec<char> = prefix.chars().chain(model.name.chars()).collect();
    let mut table = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let ends_capitals = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        if at > 0 && letter.is_uppercase() && (!letters[at - 1].is_uppercase() || ends_capitals) {
            table.push('_');
        }
        table.extend(letter.to_uppercase());
    }
    table
}

impl Model {
    /// An attribute of `<entity>`, such as `table` or `repository`. The last module to set it wins.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.declarations.iter().rev().find_map(|entity| entity.get(name))
    }

    /// An attribute of a field that this model declares itself, such as `column` or `equalsInclude`.
    pub fn field_attribute(&self, field: &str, name: &str) -> Option<&str> {
        self.parts().rev().filter(|part| part.get("name") == Some(field)).find_map(|part| part.get(name))
    }

    /// The fields that it declares with this attribute set to true.
    pub fn fields_marked(&self, attribute: &str) -> Vec<&str> {
        self.parts().filter(|part| part.flag(attribute) == Some(true)).filter_map(|part| part.get("name")).collect()
    }

    /// Those of its own fields by which two records without an id are equal.
    pub fn equality_fields(&self) -> &[String] {
        self.equality_fields.get_or_init(|| {
            let includes_all = self.attribute("equalsAll") == Some("true");
            let is_included = |part: &&Element| {
                let Some(field) = part.get("name").and_then(|name| self.field(name)) else { return false };
                let is_plain = !field.kind.is_relation() && field.computed.is_none() && !field.large;
                part.flag("equalsInclude").unwrap_or(field.unique || (includes_all && is_plain))
            };
            self.parts().filter(is_included).filter_map(|part| part.string("name")).collect()
        })
    }

    /// Where a server keeps its records: the declared table, else `SALE_SALE_ORDER` for `….sale.db.SaleOrder`.
    pub fn table(&self) -> &str {
        self.table.get_or_init(|| self.attribute("table").map_or_else(|| default_table(self), str::to_owned))
    }

    /// Letter case does not count, nor do underscores in a name that is not declared.
    pub fn has_table(&self, table: &str) -> bool {
        let is_alike = letters(table).eq(letters(self.table()));
        is_alike && self.attribute("table").is_none_or(|declared| declared.eq_ignore_ascii_case(table))
    }

    /// The interfaces that its class implements, as written.
    pub fn interfaces(&self) -> impl Iterator<Item = &str> {
        self.declarations.iter().flat_map(|entity| entity.list("implements"))
    }

    /// The Java text of each `<extra-imports>` or `<extra-code>`.
    pub fn java_blocks(&self, tag: &str) -> Vec<Spanned<String>> {
        let blocks = self.parts().filter(|part| part.tag() == tag);
        blocks.filter_map(|block| Some(Spanned::new(block.text()?.to_owned(), block.text_span()))).collect()
    }

    fn parts(&self) -> impl DoubleEndedIterator<Item = &Element> {
        self.declarations.iter().flat_map(|entity| &entity.children).map(AsRef::as_ref)
    }
}
