kind: session
# A skill's own call runs once for each line, in a playbook or outside any.
submit:
  - name: book
    tool: bookSession
    args:
      header.Idempotency-Key: "$action.key"
      body.session: "$item.ref"
      body.attendee: "$item.fields.attendee"
      body.shipment: "$params.shipment"
    output: { booking: { from: "$output.booking", type: id } }
