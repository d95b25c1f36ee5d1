//! What Lombok documents of the members that it generates.

use crate::support::{printed, run};

fn shown(expression: &str, classes: &str) -> String {
    printed(
        &format!("System.out.print({expression});"),
        &format!("import lombok.*; import lombok.experimental.Accessors; {classes}"),
    )
}

#[test]
fn accessors_follow_the_fields() {
    let class = "@Getter @Setter class Bean { String name; boolean active; boolean isOpen; Boolean flag = true; final int size = 3;
        String own; String getOwn() { return \"mine\"; }
        String fill() { setName(\"n\"); setActive(true); setOpen(true);
            return getName() + isActive() + isOpen() + getFlag() + getSize() / 2 + getOwn(); } }";
    assert_eq!(shown("new Bean().fill()", class), "ntruetruetrue1mine");
}

#[test]
fn accessors_can_be_chained_fluent_or_left_out() {
    assert_eq!(shown("new A().setX(2).getX()", "@Data @Accessors(chain = true) class A { int x; }"), "2");
    assert_eq!(shown("new A().x(2).x()", "@Data @Accessors(fluent = true) class A { int x; }"), "2");
    assert!(run("new A().getX();", "import lombok.*; @Getter class A { @Getter(AccessLevel.NONE) int x; }").1.is_err());
}

#[test]
fn constructors_take_the_right_fields() {
    let class = "@ToString @NoArgsConstructor @AllArgsConstructor class A { static int count; int x = 1; String y; final int z = 9; }
        @ToString(exclude = \"b\") @RequiredArgsConstructor class B { final String a; int b; @NonNull Long c; }";
    assert_eq!(
        shown("new A() + \" \" + new A(2, \"b\") + \" \" + new B(\"a\", 3L)", class),
        "A(x=1, y=null, z=9) A(x=2, y=b, z=9) B(a=a, c=3)"
    );
}

#[test]
fn values_are_equal_by_their_fields() {
    let class = "@Value class Money { String currency; int cents; }";
    assert_eq!(shown("new Money(\"a\", 1).equals(new Money(\"a\", 1))", class), "true");
    assert_eq!(shown("new Money(\"a\", 1).equals(new Money(\"a\", 2))", class), "false");
    assert_eq!(shown("new Money(null, 1).hashCode()", class), ((59 + 1) * 59 + 43).to_string());
}

#[test]
fn a_builder_keeps_the_defaults() {
    let class = "@Data @Builder(toBuilder = true) class Line { String name; @Builder.Default int quantity = 5; }";
    assert_eq!(shown("Line.builder().name(\"a\").build()", class), "Line(name=a, quantity=5)");
    assert_eq!(
        shown("Line.builder().name(\"a\").build().toBuilder().quantity(0).build()", class),
        "Line(name=a, quantity=0)"
    );
}

#[test]
fn a_logger_is_a_static_field() {
    let class = "import lombok.extern.slf4j.Slf4j; @Slf4j class Job { static String name() { return log.getName(); } }";
    assert_eq!(shown("Job.name()", class), "Job");
}

#[test]
fn an_annotation_of_the_same_name_from_elsewhere_adds_nothing() {
    assert!(run("new A().getX();", "@interface Getter {} @Getter class A { int x; }").1.is_err());
}
