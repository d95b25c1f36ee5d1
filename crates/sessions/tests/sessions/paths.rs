use greenroom_sessions::{FieldPath, LineRef, NodePath};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn a_line_is_named_by_id_position_order_of_adding_or_input() {
    let path: FieldPath = "a[#42].b[0].c[-2].d[@line].attrs.colour".parse().unwrap();
    let lines: Vec<_> = path.node.segments.into_iter().map(|segment| segment.line).collect();
    assert_eq!(lines, [LineRef::Id(42), LineRef::Position(0), LineRef::New(2), LineRef::Input("line".into())]);
    assert_eq!(path.field, "attrs.colour");
    assert!(" ".parse::<NodePath>().unwrap().is_root());
}

#[test]
fn an_error_points_at_the_part_at_fault() {
    let cases = [
        ("jobs[x].a", "[x]"),
        ("jobs[-0].a", "[-0]"),
        ("jobs[#-1].a", "[#-1]"),
        ("jobs[0", "[0"),
        ("jobs[0]a", "a"),
        ("jobs[0].a b", "a b"),
    ];
    for (text, part) in cases {
        assert_eq!(&text[text.parse::<FieldPath>().unwrap_err().range], part);
    }
    assert!("jobs[0]".parse::<FieldPath>().unwrap_err().message.contains("names a line"));
    assert!("jobs".parse::<NodePath>().unwrap_err().message.contains("does not name a line"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_reads_back_the_same_or_is_refused_within_itself(text in r"([aé]{0,2}(\[[#@ -]?[0-9é]{0,3}\]?)?\.?){0,4}") {
        match text.parse::<FieldPath>() {
            Ok(path) => prop_assert_eq!(path.to_string().parse(), Ok(path)),
            Err(error) => prop_assert!(text.get(error.range).is_some()),
        }
    }
}
