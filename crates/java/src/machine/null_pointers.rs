//! The messages of NullPointerException, which say what was null, as a JVM's do.

use greenroom_values::{Error, Primitive, Value, binary_name};

use super::{Locals, Machine};
use crate::code::{Node, Target};
use crate::{MethodId, Type};

/// A JVM describes no more of a chain.
const MAX_DETAIL: usize = 5;

impl Machine {
    #[cold]
    pub(super) fn null_pointer(&self, action: &str, node: &Node, locals: &Locals) -> Error {
        let source = bare(node);
        let prefix = if matches!(source, Node::Call(_)) { "the return value of " } else { "" };
        Error::null_pointer(match self.describe(source, locals, MAX_DETAIL) {
            Some(source) => format!("Cannot {action} because {prefix}\"{source}\" is null"),
            None => format!("Cannot {action}"),
        })
    }

    #[cold]
    pub(super) fn null_receiver(&self, method: MethodId, receiver: &Node, locals: &Locals) -> Error {
        self.null_pointer(&format!("invoke \"{}\"", self.describe_method(method)), receiver, locals)
    }

    /// For a value that is not the primitive that it should be.
    #[cold]
    pub(super) fn not_unboxed(&self, value: &Value, to: Primitive, node: &Node, locals: &Locals) -> Error {
        match value {
            Value::Null => self.null_pointer(&format!("invoke \"{}.{}Value()\"", to.boxed(), to.name()), node, locals),
            _ => Error::class_cast(value, to.boxed()),
        }
    }

    fn describe(&self, node: &Node, locals: &Locals, detail: usize) -> Option<String> {
        let inner = |node| self.describe(node, locals, detail.checked_sub(1)?);
        let member =
            |object, name: &str| inner(object).map_or_else(|| name.to_owned(), |object| format!("{object}.{name}"));
        Some(match bare(node) {
            Node::This => "this".to_owned(),
            Node::Constant(literal) => {
                Value::from(literal).as_i64().map_or_else(|| "null".to_owned(), |index| index.to_string())
            }
            Node::Local(slot) => locals.function.slots[*slot as usize].to_string(),
            Node::Field(object, field, _) => member(object, &self.program.field(*field).name),
            Node::NamedField(object, name) => member(object, name),
            Node::Static(field) => {
                let field = self.program.field(*field);
                format!("{}.{}", self.program.binary_name(field.owner), field.name)
            }
            Node::Index(parts) => format!("{}[{}]", inner(&parts[0])?, inner(&parts[1]).as_deref().unwrap_or("...")),
            Node::Call(call) if !matches!(call.target, Target::New(_)) => self.describe_method(call.method),
            _ => return None,
        })
    }

    fn describe_method(&self, id: MethodId) -> String {
        let name = |of: &Type| {
            let name = self.program.type_name(of);
            let (element, brackets) = name.split_at(name.find('[').unwrap_or(name.len()));
            match element {
                "java.lang.Object" | "java.lang.String" => name["java.lang.".len()..].to_owned(),
                _ => binary_name(element) + brackets,
            }
        };
        let parameters: Vec<_> = self.program.signature(id).parameters.iter().map(name).collect();
        let method = self.program.method(id);
        format!("{}.{}({})", name(&Type::of(method.owner)), method.name, parameters.join(", "))
    }
}

fn bare(mut node: &Node) -> &Node {
    while let Node::Cast(_, inner) | Node::Deeper(inner) = node {
        node = inner;
    }
    node
}
