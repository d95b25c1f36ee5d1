<?xml version="1.0" encoding="UTF-8"?>
<workflows xmlns="http://axelor.com/xml/ns/workflows">
  <workflow id="credit-review" name="credit-review" model="example.larkfield.trade.db.Order" title="Credit review"
    description="Accounts look at a large order that was confirmed above its customer's credit limit.">
    <start id="confirmed" title="Confirmed" on="update" watch="status,totalAmount" repeat="episode"
      when="self.status == 'CONFIRMED' &amp;&amp; self.totalAmount > 500" next="measure"/>

    <script id="measure" title="Measure the excess" next="above">
      vars.excess = self.totalAmount - self.customer.creditLimit;
    </script>

    <split id="above" title="Above the limit?" mode="one">
      <flow when="vars.excess > 0" next="review"/>
      <flow default="true" next="done"/>
    </split>

    <task id="review" title="Keep the account open?" role="accounts" next="decided"
      description="The order was confirmed above the credit limit. Rejecting puts the customer on hold."/>

    <split id="decided" title="Approved?" mode="one">
      <flow when="task.approved" next="thank"/>
      <flow default="true" next="hold"/>
    </split>

    <email id="thank" title="Tell the customer" template="credit-extended" next="done"/>

    <script id="hold" title="Put them on hold" next="done">
      self.customer.onHold = true;
      self.customer.holdReason = _t("{0} is above the credit limit.", self.reference);
      save();
    </script>

    <end id="done" title="Done"/>
  </workflow>
</workflows>
