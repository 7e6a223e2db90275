budgets:
  refunds: { total: 50 USD, per: day } # without `per`, it never refills
tools: # any other tool is hidden and denied
  find_order: { rate: 100/hour }
  refund: { amount: args.amount, budget: refunds, max: 40 USD, askAbove: 25 USD }
rules:
  - { id: own-orders, tool: refund, deny: '!args.order.startsWith("A-")' }
