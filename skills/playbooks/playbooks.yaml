playbooks:
  - name: restock-cafe
    description: Ships coffee and supplies to a café, with training and a rented grinder if it wants them.
    tasks:
      coffee: { skill: choose-coffee }
      supplies: { skill: choose-supplies, after: [coffee] }
      grinder: { playbook: rent-grinder, after: [coffee] }
      # Reads the shipment, so it opens once the tasks that fill the shipment are done.
      training: { skill: book-training, params: { shipment: "$submitted[ship].number" } }
    submit:
      - name: ship
        tool: createShipment
        args:
          header.Idempotency-Key: "$action.key"
          body.contact.phone: "$submit.phone"
          body.parcels: "$selection[task=coffee,supplies]"
        line: { sku: "$line.ref", count: "$line.quantity", grind: "$line.fields.grind", value: "$line.price" }
        extra_lines:
          - { ref: TASTING-CUP, quantity: "$submit.cups", when: "$submit.cups > 0" }
        output: { number: { from: "$output.shipment.number", type: id } }
      # A text message cannot be taken back, so it goes last, and only if all else is done.
      - name: announce
        tool: sendText
        args:
          body.to: "$submit.phone"
          body.template: on-its-way
          body.shipment: "$submitted[ship].number"
    submit_guard:
      form:
        phone: { type: phone, required: true, label: Phone for the driver }
        cups: { type: quantity, label: Free tasting cups }
      confirm: true
      guards: [{ policy: small-order }, { policy: large-order }]
      submitted_by:
        - { who: agent, when: "total <= 100 and agent.mode == 'autonomous'" }
        - { who: { role: sales }, when: "total > 400" }
        - { who: owner }

  - name: rent-grinder
    description: Reserves a grinder and takes its deposit.
    tasks:
      choice: { skill: choose-grinder }
    submit:
      - name: deposit
        tool: chargeDeposit
        args:
          header.Idempotency-Key: "$action.key"
          body.rental: "$submitted[reserve].rental"
      - name: reserve
        tool: reserveEquipment
        args:
          header.Idempotency-Key: "$action.key"
          body.models: "$selection[kind=grinder]"
        line: "$line.ref"
        output: { rental: { from: "$output.rental", type: id } }
    submit_guard:
      form:
        terms: { type: boolean, required: true, label: I accept the rental terms }
      submitted_by:
        - { who: owner }
