//! Guessing from their names which fields hold personal data or secrets. No Axelor model marks the former.

use greenroom_application::{FieldKind, Model};

const PEOPLE: [&str; 16] = [
    "user",
    "partner",
    "customer",
    "contact",
    "employee",
    "supplier",
    "vendor",
    "person",
    "client",
    "lead",
    "company",
    "member",
    "patient",
    "candidate",
    "applicant",
    "address",
];
const BEFORE_A_NAME: [&str; 11] =
    ["first", "last", "middle", "maiden", "birth", "given", "family", "marital", "owner", "holder", "enterprise"];
const PHONES: [&str; 6] = ["phone", "telephone", "tel", "mobile", "fax", "gsm"];
const BANK_DETAILS: [&str; 5] = ["iban", "bban", "bic", "swift", "rib"];
const BANK_PHRASES: [&str; 7] =
    ["accountnbr", "accountnumber", "bankaccount", "bankcode", "cardnumber", "routingnumber", "sortcode"];
const SECRETS: [&str; 7] = ["password", "passphrase", "secret", "token", "apikey", "privatekey", "secretkey"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Personal {
    /// Or a postal address.
    Name,
    Email,
    Phone,
    Bank,
}

/// What a text field of a model holds. `is_of_person` is [`describes_people`] of that model.
pub fn personal(field: &str, is_of_person: bool) -> Option<Personal> {
    let words = words(field);
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let is_name = words.last().is_some_and(|last| last == "name");
    if has(&BANK_DETAILS) || BANK_PHRASES.iter().any(|phrase| words.concat().contains(phrase)) {
        Some(Personal::Bank)
    } else if has(&PHONES) {
        Some(Personal::Phone)
    } else if has(&["email"]) {
        Some(Personal::Email)
    } else {
        let names_someone = is_name && (is_of_person || has(&BEFORE_A_NAME) || has(&PEOPLE));
        (names_someone || has(&["surname", "firstname", "lastname", "street", "address"])).then_some(Personal::Name)
    }
}

/// Whether its records are people or organisations.
pub fn describes_people(model: &Model) -> bool {
    let mut texts = model.fields().filter(|field| field.kind == FieldKind::String && field.selection.is_none());
    words(&model.name).last().is_some_and(|last| PEOPLE.contains(&last.as_str()))
        || texts.any(|it| it.name == "firstName" || personal(&it.name, false).is_some_and(|it| it != Personal::Name))
}

/// Applications keep keys in text fields that they mark neither as passwords nor as encrypted.
pub fn is_named_like_a_secret(field: &str) -> bool {
    let name = words(field).concat();
    SECRETS.iter().any(|secret| name.ends_with(secret))
}

/// `mobilePhone2` is `mobile` and `phone`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_lowercase) = (String::new(), false);
    for letter in name.chars() {
        if !letter.is_alphabetic() || letter.is_uppercase() && after_lowercase {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
        after_lowercase = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
