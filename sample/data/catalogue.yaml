Tax:
  - { id: 1, code: food, name: Food 5.5%, rate: 0.055 }
  - { id: 2, code: standard, name: Standard 20%, rate: 0.20 }

Product:
  - { id: 1, code: HOUSE-1K, name: "House espresso, 1 kg", price: 24.00, taxes: [1] }
  - { id: 2, code: GUJI-1K, name: "Ethiopia Guji, 1 kg", price: 32.00, taxes: [1] }
  - { id: 3, code: HUILA-1K, name: "Colombia Huila, 1 kg", price: 28.00, taxes: [1] }
  - { id: 4, code: DECAF-1K, name: "Sugarcane decaf, 1 kg", price: 30.00, taxes: [1] }
  - { id: 5, code: FILTER-100, name: "Paper filters, box of 100", price: 7.50, taxes: [2] }
  - { id: 6, code: WINTER-1K, name: "Winter blend, 1 kg", price: 26.00, taxes: [1], discontinued: true }
