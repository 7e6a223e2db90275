# The policy of a made-up shop, for an agent that handles orders and refunds.
rules:
  - id: identify-first
    tool: [issueRefund, cancelOrder, changeAddress]
    deny: '!calls.exists(c, c.name == "verifyCustomer" && c.ok && c.result.verified)'
    message: Nothing is changed before the customer is identified

  - id: one-customer
    tool: verifyCustomer
    deny: calls.exists(c, c.name == "verifyCustomer" && c.ok && c.result.verified && c.args.email != args.email)
    message: One conversation serves one customer

  - id: look-up-first
    tool: [issueRefund, cancelOrder, changeAddress]
    deny: '!calls.exists(c, c.name == "findOrder" && c.ok && c.args.order == args.order)'
    message: An order is looked up before it is changed

  - id: refund-limit
    tool: issueRefund
    deny: args.amount <= 0 || args.amount > 500
    message: A refund is above 0 and at most 500

  - id: no-more-than-paid
    tool: issueRefund
    let:
      lookups: calls.filter(c, c.name == "findOrder" && c.ok && c.args.order == args.order)
      refunds: calls.filter(c, c.name == "issueRefund" && c.ok && c.args.order == args.order)
      total: (refunds.map(c, c.args.amount) + [args.amount]).sum()
    deny: lookups.exists(c, total > c.result.paid)
    message: The refunds of an order do not exceed what was paid

  - id: same-card
    tool: issueRefund
    let:
      lookups: calls.filter(c, c.name == "findOrder" && c.ok && c.args.order == args.order)
    deny: has(args.card) && lookups.exists(c, c.result.card != args.card)
    message: Money goes back to the card that paid

  - id: not-shipped
    tool: [cancelOrder, changeAddress]
    let:
      lookups: calls.filter(c, c.name == "findOrder" && c.ok && c.args.order == args.order)
    deny: lookups.exists(c, c.result.status in ["shipped", "delivered"])
    message: An order that has left the warehouse cannot be changed

  - id: confirmed
    tool: cancelOrder
    deny: '!user.matches(r"(?i)^\s*(yes|please do|go ahead)\b")'
    message: The customer says yes just before an order is cancelled

  - id: one-voucher
    tool: sendVoucher
    deny: args.percent > 15 || calls.exists(c, c.name == "sendVoucher" && c.ok)
    message: A conversation earns one voucher, of at most 15%

  - id: no-card-numbers
    tool: sendEmail
    deny: args.body.matches(r"\b(\d[ -]?){15}\d\b")
    message: A card's number is never sent by email

  - id: own-files
    tool: read*
    deny: '!args.path.isUnder("/srv/shop/help")'
    message: Only the help pages are read

  - id: after-handover
    tool: "*"
    deny: calls.exists(c, c.name == "transferToHuman" && c.ok)
    message: The agent stops once a person has taken over
