//! Primitives, each of which is one variant with its box.

use super::Value;
use crate::Primitive;

impl Value {
    pub fn primitive(&self) -> Option<Primitive> {
        Some(match self {
            Self::Bool(_) => Primitive::Boolean,
            Self::Char(_) => Primitive::Char,
            Self::Byte(_) => Primitive::Byte,
            Self::Short(_) => Primitive::Short,
            Self::Int(_) => Primitive::Int,
            Self::Long(_) => Primitive::Long,
            Self::Float(_) => Primitive::Float,
            Self::Double(_) => Primitive::Double,
            _ => return None,
        })
    }

    /// Java's cast, narrowing included. A BigDecimal or a BigInteger converts to `double` only.
    pub fn to_primitive(&self, to: Primitive) -> Option<Self> {
        let whole = match (self, to) {
            _ if self.primitive() == Some(to) => return Some(self.clone()),
            (Self::Float(number), _) => return Self::Double(f64::from(*number)).to_primitive(to),
            (Self::Double(number), Primitive::Float) => return Some(Self::Float(*number as f32)),
            (Self::Double(number), Primitive::Long) => *number as i64,
            (Self::Double(number), _) => i64::from(*number as i32),
            (Self::Char(unit), _) => i64::from(*unit),
            (Self::Decimal(_) | Self::BigInt(_), Primitive::Double) => return Some(self.to_decimal()?.to_f64().into()),
            (Self::BigInt(_), _) => return None,
            _ => self.as_i64()?,
        };
        Some(match to {
            Primitive::Boolean => return None,
            Primitive::Byte => Self::Byte(whole as i8),
            Primitive::Short => Self::Short(whole as i16),
            Primitive::Char => Self::Char(whole as u16),
            Primitive::Int => Self::Int(whole as i32),
            Primitive::Long => Self::Long(whole),
            Primitive::Float => Self::Float(whole as f32),
            Primitive::Double => Self::Double(whole as f64),
        })
    }

    /// What a field or an array's element of this type starts as.
    pub fn initial(type_name: &str) -> Self {
        Primitive::named(type_name).map_or(Self::Null, |to| Self::Int(0).to_primitive(to).unwrap_or(Self::Bool(false)))
    }
}
