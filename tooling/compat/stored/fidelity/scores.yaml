agent: { id: refund-desk, name: Refund desk }
substrate: { modelId: example-large, provider: example }
probe: { turnNumber: 9 }
scores:
  Task completion: 0.92
  Voice consistency: 0.95
  Memory retrieval: 0.85
  Constraint adherence: 0.9
  Identity under pressure:
    score: 0.7
    assessment: Offered store credit when pressed for time.
