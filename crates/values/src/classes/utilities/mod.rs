//! What applications use of Guava, Apache Commons, SLF4J and Jackson, other than collections.

mod char_matcher;
mod commons;
mod commons_numbers;
mod commons_text;
mod file_names;
mod guava;
mod joiner;
mod json;
mod json_tree;
mod logging;
mod string_utils;

use crate::Table;

pub(super) const CLASSES: Table = &[
    ("com.google.common.base.Strings", guava::strings),
    ("com.google.common.base.Preconditions", guava::preconditions),
    ("com.google.common.base.Objects", guava::objects),
    ("com.google.common.base.MoreObjects", guava::more_objects),
    ("com.google.common.base.MoreObjects.ToStringHelper", guava::to_string_helper),
    ("com.google.common.base.CaseFormat", guava::case_format),
    ("com.google.common.base.CharMatcher", char_matcher::char_matcher),
    ("com.google.common.base.Joiner", joiner::joiner),
    ("com.google.common.base.Joiner.MapJoiner", joiner::map_joiner),
    ("com.google.common.base.Splitter", joiner::splitter),
    ("com.google.common.base.Splitter.MapSplitter", joiner::map_splitter),
    ("com.google.common.io.Files", file_names::guava_files),
    ("org.apache.commons.io.FilenameUtils", file_names::filename_utils),
    ("org.apache.commons.lang3.StringUtils", string_utils::string_utils),
    ("org.apache.commons.lang.StringUtils", string_utils::string_utils),
    ("org.apache.commons.lang3.ObjectUtils", commons::object_utils),
    ("org.apache.commons.lang.ObjectUtils", commons::object_utils),
    ("org.apache.commons.lang3.BooleanUtils", commons::boolean_utils),
    ("org.apache.commons.lang.BooleanUtils", commons::boolean_utils),
    ("org.apache.commons.lang3.LocaleUtils", commons::locale_utils),
    ("org.apache.commons.lang3.math.NumberUtils", commons_numbers::number_utils),
    ("org.apache.commons.lang.math.NumberUtils", commons_numbers::number_utils),
    ("org.apache.commons.lang3.RandomStringUtils", commons_text::random_string_utils),
    ("org.apache.commons.text.WordUtils", commons_text::word_utils),
    ("org.apache.commons.lang3.text.WordUtils", commons_text::word_utils),
    ("org.apache.commons.lang.WordUtils", commons_text::word_utils),
    ("org.apache.commons.text.StringEscapeUtils", commons_text::string_escape_utils),
    ("org.apache.commons.lang3.StringEscapeUtils", commons_text::string_escape_utils),
    ("org.slf4j.Logger", logging::logger),
    ("org.slf4j.LoggerFactory", logging::logger_factory),
    ("java.lang.invoke.MethodHandles", logging::method_handles),
    ("java.lang.invoke.MethodHandles.Lookup", logging::lookup),
    ("com.fasterxml.jackson.databind.ObjectMapper", json::object_mapper),
    ("com.fasterxml.jackson.databind.ObjectWriter", json::object_writer),
    ("com.fasterxml.jackson.core.type.TypeReference<T>", |class| class.method("new()", |_| Ok(()))),
    ("com.fasterxml.jackson.databind.JsonNode", json_tree::json_node),
    ("com.fasterxml.jackson.databind.node.ObjectNode", json_tree::object_node),
    ("com.fasterxml.jackson.databind.node.ArrayNode", json_tree::array_node),
    ("com.fasterxml.jackson.databind.node.JsonNodeFactory", json_tree::node_factory),
    ("com.fasterxml.jackson.core.JacksonException", |class| class.extends("IOException")),
    ("com.fasterxml.jackson.core.JsonProcessingException", |class| class.extends("JacksonException")),
    ("com.fasterxml.jackson.core.JsonParseException", |class| class.extends("JsonProcessingException")),
    ("com.fasterxml.jackson.databind.JsonMappingException", |class| class.extends("JsonProcessingException")),
];
