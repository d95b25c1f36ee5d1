use greenroom_runtime::Failure;
use serde_json::{Value, json};

use super::Checkout;
use crate::support::record;

const IMPORTS: &str = "import com.axelor.db.*; import com.axelor.db.mapper.*; import example.lending.db.repo.*; \
    import com.google.inject.persist.Transactional; import jakarta.persistence.*; import com.axelor.db.Query; ";

/// `body` gives the message. `loans` is a repository, and `tx(() -> …)` runs in a transaction.
fn checkout(body: &str, others: &[&str]) -> Checkout {
    let desk = format!(
        "public class Desk {{ @Inject LoanRepository loans; void tx(Runnable work) {{ JPA.runInTransaction(work); }}
           public void work(ActionRequest request, ActionResponse response) throws Exception {{ response.setInfo(\"\" + run(request)); }}
           Object run(ActionRequest request) throws Exception {{\n{body}\n}} }}"
    );
    let imported =
        |text: &&str| if text.starts_with("resources/") { (*text).to_owned() } else { format!("{IMPORTS}{text}") };
    let files: Vec<_> = [desk.as_str()].iter().chain(others).map(imported).collect();
    Checkout::of(&files.iter().map(String::as_str).collect::<Vec<_>>())
}

#[track_caller]
fn run(body: &str) -> (String, Checkout) {
    let checkout = checkout(body, &[]);
    (checkout.info(), checkout)
}

fn domain(entities: &str) -> String {
    format!(
        "resources/domains/Desk.xml\n<domain-models><module name='desk' package='example.lending.db'/>{entities}</domain-models>"
    )
}

#[test]
fn a_record_is_one_object_until_the_context_is_cleared() {
    let (info, _) = run("Loan loan = loans.find(1L); boolean same = loan == loan.getItems().get(0).getLoan();
        JPA.clear(); Loan again = loans.find(1L);
        return List.of(same, JPA.em().contains(loan), loan == again, loan.equals(again), LoanRepository.MAX_WEEKS, again.getState().getValue());");
    assert_eq!(info, "[true, false, false, true, 9, o]");
}

#[test]
fn a_commit_writes_what_was_never_saved_and_a_rollback_detaches() {
    let (info, checkout) = run(r#"Loan loan = loans.find(1L); loan.setNote("before"); tx(() -> {});
        try { tx(() -> { loan.setRenewals(5); JPA.flush(); throw new IllegalStateException(); }); } catch (RuntimeException e) {}
        return List.of(loan.getRenewals(), JPA.em().contains(loan), loans.find(1L).getRenewals());"#);
    let stored = checkout.library.stored("Loan", 1);
    assert_eq!(
        [json!(info), stored["note"].clone(), stored["version"].clone()],
        [json!("[5, false, 1]"), json!("before"), json!(1)]
    );
}

#[test]
fn only_the_outermost_transactional_method_decides() {
    let service = r#"public class Fees {
        @Transactional(rollbackOn = Exception.class) void inner(Loan loan) throws Exception { loan.setNote("kept"); throw new Exception(); }
        @Transactional void outer(Loan loan) throws Exception { inner(loan); } }"#;
    let body = |method| {
        format!(
            "try {{ Beans.get(Fees.class).{method}(loans.find(1L)); }} catch (Exception e) {{}} JPA.clear(); return loans.find(1L).getNote();"
        )
    };
    assert_eq!(["inner", "outer"].map(|method| checkout(&body(method), &[service]).info()), ["stored", "kept"]);
}

#[test]
fn a_query_flushes_only_if_it_reads_a_model_that_changed() {
    let (info, _) = run(r#"return JPA.callInTransaction(() -> {
        LoanItem item = loans.find(1L).getItems().get(0); item.setFee(new BigDecimal("1.005"));
        long branches = Query.of(Branch.class).count();
        item.setFee(BigDecimal.TEN);
        return List.of(branches, Query.of(LoanItem.class).filter("self.fee > ?1", 5).fetchOne() == item); });"#);
    assert_eq!(info, "[2, true]");
}

#[test]
fn lines_cascade_and_orphans_go() {
    let (info, checkout) = run(r#"tx(() -> { Loan loan = loans.find(1L);
        loan.addItem(new LoanItem("Map")); loan.getItems().removeIf(it -> it.getId() != null && it.getId() == 11);
        loan.getItems().add(new LoanItem("Unlinked")); });
        JPA.clear(); return loans.find(1L).getItems().stream().map(LoanItem::getName).toList();"#);
    assert_eq!(info, "[Novel, Map]");
    assert_eq!(checkout.library.stored("LoanItem", 11), Value::Null);
    assert_eq!(checkout.library.stored("LoanItem", 14)["loan"], Value::Null);
}

#[test]
fn a_line_that_is_removed_and_left_in_its_list_stays() {
    let removed = |first| {
        run(&format!("tx(() -> {{ {first} JPA.remove(JPA.find(LoanItem.class, 11L)); }}); return Query.of(LoanItem.class).count();")).0
    };
    assert_eq!([removed(""), removed("loans.find(1L).getItems().size();")], ["1", "2"]);
}

#[test]
fn saving_a_detached_entity_merges_it_unless_it_is_stale() {
    let (info, _) = run(r#"Loan old = loans.find(1L); old.getItems().get(0).setName("Globe"); JPA.clear();
        Loan merged = JPA.callInTransaction(() -> loans.save(old));
        tx(() -> merged.setNote("newer"));
        try { tx(() -> loans.save(old)); } catch (OptimisticLockException e) { return (merged == old) + JPA.find(LoanItem.class, 11L).getName(); }
        return "saved";"#);
    assert_eq!(info, "falseGlobe");
}

#[test]
fn a_save_needs_a_transaction() {
    assert!(
        matches!(checkout("return loans.save(new Loan());", &[]).work(), Err(Failure::Thrown(it)) if it.contains("needs a transaction"))
    );
}

#[test]
fn what_another_thread_commits_survives_the_callers_rollback() {
    let (info, checkout) = run(r#"List<Integer> ends = new ArrayList<>();
        try { tx(() -> {
          JPA.save(new Branch("lost", "Lost"));
          Thread other = new Thread(() -> tx(() -> JPA.save(new Branch("kept", "Kept"))));
          other.start();
          JPA.em().unwrap(org.hibernate.Session.class).getTransaction().registerSynchronization(new jakarta.transaction.Synchronization() {
            public void beforeCompletion() {} public void afterCompletion(int status) { ends.add(status); } });
          throw new IllegalStateException(); }); } catch (IllegalStateException e) {}
        return ends;"#);
    assert_eq!(info, "[4]");
    assert_eq!([3, 4].map(|id| checkout.library.stored("Branch", id)["code"].clone()), [Value::Null, json!("kept")]);
}

#[test]
fn a_proxy_reads_the_form_then_the_store_and_changes_neither() {
    let checkout = checkout(
        r#"Loan loan = request.getContext().asType(Loan.class); loan.setRenewals(7); tx(() -> {});
        return List.of(loan.getNote(), loan.getDueOn(), JPA.em().contains(loan), JPA.em().contains(loan.getMember()),
          "" + EntityHelper.getEntity(loan).getDueOn(), loans.find(1L).getRenewals());"#,
        &[],
    );
    let info = checkout.call("example.Desk:work", json!({"id": 1, "note": "typed"})).0.unwrap().info.unwrap().text;
    assert_eq!(info, "[typed, 2026-03-10, false, true, null, 1]");
}

#[test]
fn statements_give_typed_rows_and_write_in_bulk() {
    let body = r#"EntityManager em = JPA.em(); LoanItem held = JPA.find(LoanItem.class, 11L);
        Object[] row = (Object[]) em.createQuery("SELECT l.renewals, COUNT(i), AVG(i.fee) FROM Loan l JOIN l.items i GROUP BY l.renewals").getSingleResult();
        Sum sum = em.createQuery("SELECT new example.Sum(i.loan, SUM(i.fee)) FROM LoanItem i GROUP BY i.loan", Sum.class).getSingleResult();
        int count = JPA.callInTransaction(() -> em.createQuery("UPDATE LoanItem self SET self.fee = GREATEST(self.fee * 2, :least)").setParameter("least", 3).executeUpdate());
        Object total = em.createNativeQuery("SELECT SUM(t.fee) FROM lending_loan AS l LEFT JOIN (SELECT i.fee, i.loan AS owner FROM lending_loan_item i) t ON t.owner = l.id WHERE l.due_on + 1 > :day")
          .setParameter("day", java.time.LocalDate.of(2026, 3, 10)).getSingleResult();
        return List.of((Integer) row[0], (Long) row[1], (Double) row[2], sum.loan().getNote(), sum.fees(), count, held.getFee(), (BigDecimal) total);"#;
    let info = checkout(body, &["public record Sum(Loan loan, BigDecimal fees) {}"]).info();
    assert_eq!(info, "[1, 2, 1.625, stored, 3.25, 2, 1.25, 7.00]");
}

#[test]
fn the_mapper_reads_and_converts_by_name() {
    let (info, _) = run(r#"Mapper mapper = Mapper.of(Loan.class); Loan copy = loans.copy(loans.find(1L), true);
        mapper.set(copy, "dueOn", "2026-04-01");
        Member member = Mapper.toBean(Member.class, Map.of("firstName", "Flo", "lastName", "Gill", "debt", 2));
        return List.of(copy.getDueOn().plusDays(1), copy.getItems().get(0).getLoan() == copy, Mapper.toMap(copy).get("note"), member.getLabel(), member.getDebt(),
          mapper.getProperty("items").getType(), Beans.get(MemberRepository.class).findByBranch(JPA.find(Branch.class, 1L)).fetchOne().getId());"#);
    assert_eq!(info, "[2026-04-02, true, stored, Flo Gill, 2.00, ONE_TO_MANY, 3]");
}

fn with_repository_and_listener() -> Checkout {
    let module = "public class DeskModule extends AxelorModule { protected void configure() { bind(LoanRepository.class).to(OwnLoanRepository.class); } }";
    let repository = r#"public class OwnLoanRepository extends LoanRepository {
        public Loan save(Loan loan) { loan.setNote("loan " + loan.getId() + " has " + loan.getItems().size()); return super.save(loan); }
        public void remove(Loan loan) { if (loan.getRenewals() > 0) throw new PersistenceException("Renewed"); super.remove(loan); } }"#;
    let listener = r#"public class Pricing { @PrePersist @PreUpdate private void price(LoanItem item) { item.setFee(BigDecimal.valueOf(item.getName().length())); } }"#;
    let domain = domain("<entity name='LoanItem'><entity-listener class='example.Pricing'/></entity>");
    checkout("return 0;", &[module, repository, listener, &domain])
}

#[test]
fn a_users_save_and_delete_run_the_repository_and_the_listeners() {
    let checkout = with_repository_and_listener();
    let request = checkout.library.request();
    let saved = request.save("Loan", &record(json!({"items": [{"id": -1, "name": "Score"}]}))).unwrap();
    let stored = checkout.library.stored("Loan", saved.id);
    assert_eq!(
        [&stored["note"], &stored["items"][0]["fee"], &json!(saved.new_ids[&-1])],
        [&json!("loan 2 has 1"), &json!("5.00"), &json!(13)]
    );
    assert_eq!(request.delete("Loan", 1).unwrap_err().to_string(), "Renewed");
    request.delete("Loan", 2).unwrap();
    assert_eq!(checkout.library.stored("LoanItem", 13), Value::Null);
    assert_eq!(request.take_ledger().unrun, []);
    let stale = request.save("Loan", &record(json!({"id": 1, "version": 9, "renewals": 2}))).unwrap_err();
    assert!(matches!(stale, Failure::Refused(_)), "{stale}");
}

#[test]
fn an_after_save_stand_in_takes_the_place_of_the_repository() {
    let checkout =
        with_repository_and_listener().with_stand_ins(json!({"after_save": {"Loan": "__this__.renewals = 4"}}));
    checkout.library.request().save("Loan", &record(json!({"id": 1, "version": 0, "note": "mine"}))).unwrap();
    let stored = checkout.library.stored("Loan", 1);
    assert_eq!([&stored["note"], &stored["renewals"]], [&json!("mine"), &json!(4)]);
}

#[test]
fn a_listener_without_source_is_noted() {
    let checkout = checkout(
        "tx(() -> JPA.save(new Branch())); return 0;",
        &[&domain("<entity name='Branch'><entity-listener class='example.Absent'/></entity>")],
    );
    assert_eq!(checkout.call("example.Desk:work", json!({})).1.unrun[0].name, "example.Absent");
}

#[test]
fn a_commit_stores_a_computed_field_that_follows_from_another_record() {
    let (_, checkout) = run(r#"tx(() -> JPA.find(Member.class, 1L).getBranch().setName("Far north")); return 0;"#);
    assert_eq!(checkout.library.stored("Member", 1)["home"], "Far north");
}

#[test]
fn meta_records_are_made_from_the_xml_when_they_are_asked_for() {
    let (info, _) = run(
        r#"var loan = Query.of(com.axelor.meta.db.MetaModel.class).filter("self.name = ?1", "Loan").fetchOne();
        var field = Query.of(com.axelor.meta.db.MetaField.class).filter("self.metaModel = ?1 AND self.name = 'member'", loan).fetchOne();
        return List.of(loan.getFullName(), field.getTypeName(), loan.getMetaFields().contains(field));"#,
    );
    assert_eq!(info, "[example.lending.db.Loan, Member, true]");
}

#[test]
fn a_models_field_records_come_in_the_order_of_a_hash_map() {
    let (info, _) = run(
        r#"var fields = Query.of(com.axelor.meta.db.MetaField.class).filter("self.metaModel.name = 'Loan'").order("id").fetch();
        var names = fields.stream().map(it -> it.getName()).filter(it -> Set.of("member", "clerk", "dueOn", "items").contains(it));
        var order = com.axelor.db.mapper.Mapper.of(Loan.class).getProperties();
        var mapped = Arrays.stream(order).map(it -> it.getName()).filter(it -> Set.of("member", "clerk", "dueOn", "items").contains(it));
        return List.of(names.toList(), mapped.toList());"#,
    );
    assert_eq!(info, "[[dueOn, clerk, member, items], [dueOn, clerk, member, items]]");
}

#[test]
fn a_models_annotations_give_their_types() {
    let (info, _) = run(
        "return Arrays.stream(Loan.class.getAnnotations()).map(it -> it.annotationType().getSimpleName()).toList();",
    );
    assert_eq!(info, "[Entity, Table]");
}

#[test]
fn a_property_descriptor_reads_and_writes_a_field() {
    let (info, _) = run(r#"var member = new Member();
        var name = new java.beans.PropertyDescriptor("lastName", Member.class);
        name.getWriteMethod().invoke(member, "Okafor");
        try { new java.beans.PropertyDescriptor("absent", Member.class); }
        catch (java.beans.IntrospectionException absent) { return name.getReadMethod().invoke(member); }
        return null;"#);
    assert_eq!(info, "Okafor");
}

#[test]
fn criteria_and_tuples_give_what_their_jpql_does() {
    let (info, _) = run(r#"var cb = JPA.em().getCriteriaBuilder(); var query = cb.createQuery(LoanItem.class);
        var item = query.from(LoanItem.class); var loan = item.join("loan");
        query.select(item).where(cb.and(cb.equal(loan.get("member"), JPA.find(Member.class, 1L)), item.get("id").in(List.of(11L, 12L)))).orderBy(cb.desc(item.get("fee")));
        var update = cb.createCriteriaUpdate(Branch.class); var branch = update.from(Branch.class);
        update.set("name", "Any").where(cb.not(cb.like(branch.get("code"), "n%")));
        Tuple row = JPA.em().createQuery("SELECT b.id, b.code AS code FROM Branch b ORDER BY code", Tuple.class).getResultList().get(0);
        return List.of(JPA.em().createQuery(query).getResultList().get(0).getName(), JPA.callInTransaction(() -> JPA.em().createQuery(update).executeUpdate()), row.get(0), row.get("code"));"#);
    assert_eq!(info, "[Novel, 1, 1, north]");
}

#[test]
fn an_after_save_stand_in_also_replaces_a_repository_that_java_calls() {
    let checkout =
        with_repository_and_listener().with_stand_ins(json!({"after_save": {"Loan": "__this__.renewals = 4"}}));
    let desk = format!(
        "{IMPORTS}{}",
        super::desk(
            r#"JPA.runInTransaction(() -> { Loan loan = JPA.find(Loan.class, 1L); loan.setNote("mine"); JpaRepository.of(Loan.class).save(loan); });"#
        )
    );
    super::write(&checkout.folder, &desk);
    checkout.work().unwrap();
    let stored = checkout.library.stored("Loan", 1);
    assert_eq!([&stored["note"], &stored["renewals"]], [&json!("mine"), &json!(4)]);
}

#[test]
fn a_users_save_stores_the_computed_fields_of_lines_that_read_their_owner() {
    let tag = r#"<entity name='LoanItem'><string name='tag'>return loan.getNote() + " " + name;</string></entity>"#;
    let checkout = checkout("return 0;", &[&domain(tag)]);
    checkout.library.request().save("Loan", &record(json!({"id": 1, "version": 0, "note": "late"}))).unwrap();
    assert_eq!(checkout.library.stored("LoanItem", 12)["tag"], "late Novel");
}

#[test]
fn a_dependency_whose_constructor_stores_a_record_is_built_though_it_is_never_used() {
    let job = "public class Job { @Inject public Job(LoanRepository loans) {
        JPA.runInTransaction(() -> loans.save(loans.copy(loans.find(1L), false))); } }";
    let clerk = "public class Clerk { @Inject Job job; int greet() { return 0; } }";
    let body =
        "long before = loans.all().count(); Beans.get(Clerk.class).greet(); return loans.all().count() - before;";
    assert_eq!(checkout(body, &[job, clerk]).info(), "1");
}

#[test]
fn reflection_finds_the_annotations_of_a_generated_class() {
    let entity = domain("<entity name='ISBNCard'><string name='code' unique='true'/><string name='note'/></entity>");
    let body =
        "var fee = LoanItem.class.getDeclaredField(\"fee\").getAnnotation(jakarta.validation.constraints.Digits.class);
        return List.of(fee.integer(), ISBNCard.class.getAnnotation(jakarta.persistence.Table.class).name(),
          ISBNCard.class.getDeclaredField(\"code\").getAnnotation(jakarta.persistence.Column.class).unique(),
          ISBNCard.class.getDeclaredField(\"note\").isAnnotationPresent(jakarta.persistence.Column.class));";
    assert_eq!(checkout(body, &[&entity]).info(), "[8, LENDING_ISBN_CARD, true, false]");
}

#[test]
fn filters_combine_with_their_values() {
    let finder = "import com.axelor.rpc.filter.*; public class Finder { static long count(long id, long other) {
        return Filter.and(Filter.or(Filter.equals(\"id\", id), new JPQLFilter(\"self.id = ?\", other)), Filter.notNull(\"member\"))
          .build(Loan.class).count(); } }";
    let body = "return List.of(Finder.count(1, -1), Finder.count(-1, 1), Finder.count(-1, -2));";
    assert_eq!(checkout(body, &[finder]).info(), "[1, 1, 0]");
}

#[test]
fn a_second_entity_manager_reads_what_was_committed() {
    let (info, _) = run(r#"List<Object> seen = new ArrayList<>();
        tx(() -> loans.find(1L).setNote("old"));
        tx(() -> {
          loans.find(1L).setNote("new"); Loan added = loans.save(loans.copy(loans.find(1L), false));
          jakarta.persistence.EntityManager other = JPA.em().getEntityManagerFactory().createEntityManager();
          seen.add(other.find(Loan.class, 1L).getNote()); seen.add(other.find(Loan.class, added.getId())); seen.add(loans.find(1L).getNote());
        });
        return seen;"#);
    assert_eq!(info, "[old, null, new]");
}

#[test]
fn a_database_function_is_called_by_its_name() {
    let (info, _) = run(
        r#"return JPA.em().createQuery("SELECT FUNCTION('lower', 'AB') FROM Loan l WHERE l.id = 1").getSingleResult();"#,
    );
    assert_eq!(info, "ab");
}

#[test]
fn a_query_string_is_taken_apart() {
    let (info, _) = run(
        r#"return org.apache.http.client.utils.URLEncodedUtils.parse("name=A+b%21&flag", java.nio.charset.StandardCharsets.UTF_8)
        .stream().map(pair -> pair.getName() + ":" + pair.getValue()).toList();"#,
    );
    assert_eq!(info, "[name:A b!, flag:null]");
}

#[test]
fn a_view_that_is_being_built_gives_its_domain() {
    let (info, _) = run(
        r#"return com.axelor.meta.schema.actions.ActionView.define("Late").domain("self.renewals > 1").get().getDomain();"#,
    );
    assert_eq!(info, "self.renewals > 1");
}

#[test]
fn a_flush_stores_the_computed_fields_of_what_is_then_cleared() {
    let shelf = domain(
        "<entity name='Shelf'><string name='code'/><string name='label'><![CDATA[return \"#\" + code;]]></string></entity>",
    );
    let body = r##"tx(() -> { Shelf shelf = new Shelf(); shelf.setCode("a"); JPA.save(shelf); });
        tx(() -> JPA.em().createQuery("UPDATE Shelf self SET self.code = 'b'").executeUpdate());
        JPA.clear();
        tx(() -> { JPA.all(Shelf.class).fetch(); loans.find(1L).setNote("n"); JPA.flush(); JPA.clear(); });
        return JPA.all(Shelf.class).filter("self.label = '#b'").count();"##;
    assert_eq!(checkout(body, &[&shelf]).info(), "1");
}

#[test]
fn a_mappers_properties_come_in_the_order_of_a_hash_map() {
    let (info, _) = run(
        "List<String> names = Arrays.stream(Mapper.of(Loan.class).getProperties()).map(it -> it.getName()).toList();
        Set<String> hashed = new HashSet<>(); new TreeSet<>(names).forEach(hashed::add);
        return names.equals(new ArrayList<>(hashed));",
    );
    assert_eq!(info, "true");
}
