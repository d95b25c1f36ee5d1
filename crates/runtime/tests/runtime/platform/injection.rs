use super::{Checkout, desk, write};

fn module(body: &str) -> String {
    format!("public class DeskModule extends AxelorModule {{ protected void configure() {{ {body} }} }}")
}

const FEES: &str = "public interface Fees { String name(); }";
const FLAT: &str = r#"public class Flat implements Fees { public String name() { return "flat"; } }"#;
const LATE: &str = r#"public class Late extends Flat { public String name() { return "late " + super.name(); } }"#;

#[test]
fn a_chain_of_bindings_is_followed_to_its_end() {
    let module = module("bind(Fees.class).to(Flat.class); bind(Flat.class).to(Late.class);");
    let checkout = Checkout::working("response.setInfo(Beans.get(Fees.class).name());", &[&module, FEES, FLAT, LATE]);
    assert_eq!(checkout.info(), "late flat");
}

#[test]
fn constructors_fields_and_providers_may_form_cycles() {
    let left = "@Singleton public class Left { final Right right; int count; @Inject Left(Right right) { this.right = right; } }";
    let right = "public class Right { @Inject Left left; @Inject Provider<Right> more; }";
    let body = r#"Left left = Beans.get(Left.class); left.count++;
        response.setInfo(left.right.left.count + " " + (left.right.more.get() == left.right));"#;
    let checkout = Checkout::working(body, &[left, right]);
    assert_eq!([checkout.info(), checkout.info()], ["1 false", "1 false"]);
}

#[test]
fn a_dependency_that_is_never_used_is_never_built() {
    let broken = r#"public class Broken { Broken() { throw new IllegalStateException("built"); } }"#;
    let user = r#"public class Clerk { @Inject Broken broken; String greet() { return "hello"; } }"#;
    assert_eq!(Checkout::working("response.setInfo(Beans.get(Clerk.class).greet());", &[broken, user]).info(), "hello");
}

#[test]
fn instances_qualifiers_sets_and_provider_methods_serve_every_request() {
    let module = r#"public class DeskModule extends AxelorModule {
        protected void configure() {
          bind(String.class).annotatedWith(com.google.inject.name.Names.named("city")).toInstance("Ghent");
          var all = com.google.inject.multibindings.Multibinder.newSetBinder(binder(), Fees.class);
          all.addBinding().to(Flat.class);
          all.addBinding().to(Late.class);
          bind(new TypeLiteral<List<Integer>>() {}).toProvider(() -> List.of(4));
        }
        @Provides BigDecimal rate(Flat flat) { return BigDecimal.valueOf(flat.name().length()); } }"#;
    let user = r#"public class Clerk { @Inject @jakarta.inject.Named("city") String city; @Inject Set<Fees> all;
        @Inject BigDecimal rate; @Inject List<Integer> days;
        String tell() { return city + all.stream().map(Fees::name).toList() + rate + days; } }"#;
    let checkout =
        Checkout::working("response.setInfo(Beans.get(Clerk.class).tell());", &[module, user, FEES, FLAT, LATE]);
    assert_eq!([checkout.info(), checkout.info()], ["Ghent[flat, late flat]4[4]"; 2]);
}

#[test]
fn what_a_module_puts_in_a_static_field_is_there_in_every_request() {
    let rules = "public class Rules { static final List<String> ALL = new ArrayList<>(); }";
    let module = module(r#"Rules.ALL.add("module"); AppSettings.get().enableFeature("loans");"#);
    let body = r#"Rules.ALL.add("own"); response.setInfo(Rules.ALL + " " + AppSettings.get().hasFeature("loans"));"#;
    let checkout = Checkout::working(body, &[rules, &module]);
    assert_eq!([checkout.info(), checkout.info()], ["[module, own] true"; 2]);
}

#[test]
fn an_interceptor_sees_injected_objects_alone() {
    let module = module(
        r#"bindInterceptor(com.google.inject.matcher.Matchers.subclassesOf(Fees.class),
             com.google.inject.matcher.Matchers.any(), call -> call.getMethod().getName() + "(" + call.proceed() + ")");"#,
    );
    let body = r#"response.setInfo(Beans.get(Late.class).name() + ", " + new Late().name());"#;
    assert_eq!(Checkout::working(body, &[&module, FEES, FLAT, LATE]).info(), "name(late flat), late flat");
}

#[test]
fn observers_of_bound_classes_run_by_priority() {
    let observer = |name: &str, priority: u8, qualifier: &str| {
        let parameter = format!("@Observes @jakarta.annotation.Priority({priority}) {qualifier} Lent event");
        format!(r#"public class {name} {{ void on({parameter}) {{ event.seen().add("{name}"); }} }}"#)
    };
    let classes = [
        "public record Lent(List<String> seen) {}".to_owned(),
        "public class Lender { @Inject Event<Lent> lent; }".to_owned(),
        observer("Second", 20, ""),
        observer("First", 10, ""),
        observer("Unbound", 15, ""),
        observer("Urgent", 30, r#"@jakarta.inject.Named("urgent")"#),
        "public class Heir extends Second {}".to_owned(),
        module("bind(Second.class).to(Heir.class); bind(First.class); bind(Urgent.class);"),
    ];
    let body = r#"var event = new Lent(new ArrayList<>()); var lent = Beans.get(Lender.class).lent;
        lent.fire(event); lent.select(NamedLiteral.of("urgent")).fire(event); response.setInfo("" + event.seen());"#;
    let checkout = Checkout::working(body, &classes.each_ref().map(String::as_str));
    assert_eq!(checkout.info(), "[First, Second, First, Second, Urgent]");
}

#[test]
fn a_reload_takes_up_an_edit_and_a_new_module() {
    let mut checkout = Checkout::working("response.setInfo(Beans.get(Flat.class).name());", &[FEES, FLAT, LATE]);
    assert_eq!(checkout.info(), "flat");
    write(&checkout.folder, &module("bind(Flat.class).to(Late.class);"));
    checkout.library.reload(checkout.folder.path());
    assert_eq!(checkout.info(), "late flat");
    write(&checkout.folder, &desk(r#"response.setInfo("edited");"#));
    checkout.library.reload(checkout.folder.path());
    assert_eq!(checkout.info(), "edited");
}
