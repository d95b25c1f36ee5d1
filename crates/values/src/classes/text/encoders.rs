//! `Base64`, `URLEncoder` and `URLDecoder`.

use base64::Engine;
use base64::alphabet::{STANDARD, URL_SAFE};
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::charsets::{self, byte_array, bytes};
use crate::{Builder, Call, Error, Result, Value};

const MIME_LINE: usize = 76;

#[derive(Clone, Copy)]
struct Scheme {
    is_url: bool,
    is_mime: bool,
    pads: bool,
}

impl Scheme {
    fn engine(self) -> GeneralPurpose {
        let config = GeneralPurposeConfig::new()
            .with_encode_padding(self.pads)
            .with_decode_allow_trailing_bits(true)
            .with_decode_padding_mode(DecodePaddingMode::Indifferent);
        GeneralPurpose::new(if self.is_url { &URL_SAFE } else { &STANDARD }, config)
    }
}

pub(super) fn base64(mut class: Builder) -> Builder {
    for kind in ["", "Url", "Mime"] {
        let scheme = Scheme { is_url: kind == "Url", is_mime: kind == "Mime", pads: true };
        class = class
            .closure(&format!("static Base64.Encoder get{kind}Encoder()"), move |_| {
                Ok(Value::native("java.util.Base64.Encoder", scheme))
            })
            .closure(&format!("static Base64.Decoder get{kind}Decoder()"), move |_| {
                Ok(Value::native("java.util.Base64.Decoder", scheme))
            });
    }
    class
}

fn encode(call: &Call) -> Result<String> {
    let scheme = call.this_data::<Scheme>()?;
    let per_line = if scheme.is_mime { MIME_LINE / 4 * 3 } else { usize::MAX };
    Ok(bytes(call, 0)?.chunks(per_line).map(|line| scheme.engine().encode(line)).collect::<Vec<_>>().join("\r\n"))
}

pub(super) fn encoder(class: Builder) -> Builder {
    class
        .method("String encodeToString(byte[])", encode)
        .method("byte[] encode(byte[])", |call| byte_array(encode(call)?.as_bytes()))
        .method("Base64.Encoder withoutPadding()", |call| {
            Ok(Value::native("java.util.Base64.Encoder", Scheme { pads: false, ..*call.this_data()? }))
        })
}

pub(super) fn decoder(class: Builder) -> Builder {
    class.methods(&["byte[] decode(String)", "byte[] decode(byte[])"], |call| {
        let scheme = call.this_data::<Scheme>()?;
        let mut input = call.value(0).as_str().map_or_else(|| bytes(call, 0), |text| Ok(text.into()))?;
        let signs = if scheme.is_url { b"-_=" } else { b"+/=" };
        let is_legal = |byte: &u8| byte.is_ascii_alphanumeric() || signs.contains(byte);
        if let Some(stray) = input.iter().find(|byte| !scheme.is_mime && !is_legal(byte)) {
            return Err(Error::illegal_argument(format!("Illegal base64 character {stray:x}")));
        }
        input.retain(is_legal);
        byte_array(&scheme.engine().decode(input).map_err(|error| Error::illegal_argument(error.to_string()))?)
    })
}

pub(super) fn url_encoder(class: Builder) -> Builder {
    class.methods(&["static String encode(String, Charset)", "static String encode(String, String)"], |call| {
        Ok(form_urlencoded::byte_serialize(&charsets::named(call, 1)?.encode(call.str(0)?)).collect::<String>())
    })
}

pub(super) fn url_decoder(class: Builder) -> Builder {
    class.methods(&["static String decode(String, Charset)", "static String decode(String, String)"], |call| {
        let (text, charset) = (call.str(0)?.replace('+', " "), charsets::named(call, 1)?);
        let is_escape = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
        if !text.split('%').skip(1).all(is_escape) {
            return Err(Error::illegal_argument("URLDecoder: Illegal hex characters in escape (%) pattern"));
        }
        Ok(charset.decode(&percent_encoding::percent_decode(&charset.encode(&text)).collect::<Vec<_>>()))
    })
}
