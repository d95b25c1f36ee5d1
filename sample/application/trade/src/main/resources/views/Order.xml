<?xml version="1.0" encoding="UTF-8"?>
<object-views xmlns="http://axelor.com/xml/ns/object-views">
  <selection name="trade.grind">
    <option value="whole">Whole bean</option>
    <option value="espresso">Espresso</option>
    <option value="filter">Filter</option>
  </selection>

  <grid name="order-grid" title="Orders" model="example.larkfield.trade.db.Order">
    <field name="reference"/>
    <field name="customer"/>
    <field name="orderDate"/>
    <field name="status"/>
    <field name="totalAmount"/>
  </grid>

  <form name="order-form" title="Order" model="example.larkfield.trade.db.Order"
    onNew="action-order-defaults" onSave="action-order-check-dates">
    <toolbar>
      <button name="confirmBtn" title="Confirm" showIf="status == 'DRAFT'" onClick="action-order-confirm"/>
      <button name="shipBtn" title="Ship" showIf="status == 'CONFIRMED'" onClick="action-order-set-shipped,save"/>
      <button name="emailBtn" title="Email the customer" showIf="id"
        onClick="save,example.larkfield.trade.web.OrderController:emailCustomer"/>
      <button name="cancelBtn" title="Cancel" showIf="status == 'DRAFT'"
        prompt="A cancelled order cannot be reopened. Cancel it?" onClick="action-order-set-cancelled,save"/>
    </toolbar>
    <panel name="overviewPanel" title="Overview">
      <field name="reference"/>
      <field name="status" readonly="true"/>
      <field name="customer" readonlyIf="status != 'DRAFT'" onChange="action-order-warn-of-hold"/>
      <field name="customer.city" title="City"/>
      <field name="orderDate" readonlyIf="status != 'DRAFT'"/>
      <field name="deliveryDate" readonlyIf="status == 'SHIPPED' || status == 'CANCELLED'"/>
    </panel>
    <panel-related field="lines" title="Lines" editable="true" readonlyIf="status != 'DRAFT'"
      onChange="action-order-compute-totals">
      <field name="product" onSelect="action-line-product-domain"
        onChange="action-line-take-list-price,action-line-compute-amount"/>
      <field name="grind"/>
      <field name="quantity" onChange="action-line-compute-amount"/>
      <field name="unitPrice" onChange="action-line-compute-amount"/>
      <field name="taxes" widget="Tags"/>
      <field name="amount" readonly="true"/>
    </panel-related>
    <panel name="totalsPanel" title="Totals" itemSpan="4">
      <field name="netAmount" readonly="true"/>
      <field name="taxAmount" readonly="true"/>
      <field name="totalAmount" readonly="true"/>
    </panel>
    <panel name="followUpPanel" title="Follow-up" itemSpan="4">
      <field name="confirmedOn" readonly="true"/>
      <field name="shippedOn" readonly="true"/>
      <field name="invoice" readonly="true"/>
      <field name="notes" colSpan="12"/>
    </panel>
  </form>

  <action-record name="action-order-defaults" model="example.larkfield.trade.db.Order">
    <field name="orderDate" expr="eval: __date__"/>
  </action-record>

  <action-condition name="action-order-check-dates">
    <check field="deliveryDate" if="deliveryDate &amp;&amp; deliveryDate &lt; orderDate"
      error="The delivery cannot come before the order."/>
  </action-condition>

  <action-validate name="action-order-warn-of-hold">
    <info message="${customer.name} is on hold, so this order cannot be confirmed yet." if="customer?.onHold"/>
  </action-validate>

  <action-group name="action-order-confirm">
    <action name="action-order-check-dates"/>
    <action name="action-order-compute-totals"/>
    <action name="action-order-check-customer"/>
    <action name="action-order-set-confirmed"/>
    <action name="save"/>
    <action name="action-order-make-invoice" if="!invoice"/>
  </action-group>

  <action-validate name="action-order-check-customer">
    <error message="An order needs at least one line." if="!lines"/>
    <error message="${customer.name} is on hold: ${customer.holdReason}" if="customer.onHold"/>
    <alert message="This order is above the credit limit of ${customer.name}. Confirm it all the same?"
      if="totalAmount &gt; customer.creditLimit"
      title="Above the credit limit" confirm-btn-title="Confirm" cancel-btn-title="Keep as a draft"/>
  </action-validate>

  <action-record name="action-order-set-confirmed" model="example.larkfield.trade.db.Order">
    <field name="status" expr="CONFIRMED"/>
    <field name="confirmedOn" expr="eval: __date__"/>
    <field name="deliveryDate" expr="eval: __date__.plusDays(3)" if="!deliveryDate"/>
  </action-record>

  <action-method name="action-order-make-invoice">
    <call class="example.larkfield.trade.web.OrderController" method="makeInvoice"/>
  </action-method>

  <action-record name="action-order-set-shipped" model="example.larkfield.trade.db.Order">
    <field name="status" expr="SHIPPED"/>
    <field name="shippedOn" expr="eval: __date__"/>
  </action-record>

  <action-record name="action-order-set-cancelled" model="example.larkfield.trade.db.Order">
    <field name="status" expr="CANCELLED"/>
    <field name="deliveryDate" expr="eval: null"/>
  </action-record>

  <!-- Two actions, since an action-record does not see its own earlier fields. -->
  <action-group name="action-order-compute-totals">
    <action name="action-order-sum-lines"/>
    <action name="action-order-add-tax"/>
  </action-group>

  <action-record name="action-order-sum-lines" model="example.larkfield.trade.db.Order">
    <field name="netAmount" expr="eval: (lines ?: []).sum(0.0) { it.amount }"/>
    <field name="taxAmount" expr="eval: (lines ?: []).sum(0.0) { it.amount * (it.taxes ?: []).sum(0.0) { t -> t.rate } }"/>
  </action-record>

  <action-record name="action-order-add-tax" model="example.larkfield.trade.db.Order">
    <field name="totalAmount" expr="eval: netAmount + taxAmount"/>
  </action-record>

  <action-attrs name="action-line-product-domain">
    <attribute for="product" name="domain" expr="self.discontinued = false"/>
  </action-attrs>

  <action-record name="action-line-take-list-price" model="example.larkfield.trade.db.OrderLine">
    <field name="unitPrice" expr="eval: product?.price"/>
    <field name="taxes" expr="eval: product?.taxes"/>
  </action-record>

  <action-record name="action-line-compute-amount" model="example.larkfield.trade.db.OrderLine">
    <field name="amount" expr="eval: unitPrice * quantity"/>
  </action-record>
</object-views>
