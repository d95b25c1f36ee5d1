def found = actions.execute('records/search', [model: 'Product', order: ['code'], limit: 1000])

found.records.findAll { !it.discontinued }.collect { [id: it.id, code: it.code, name: it.name, price: it.price] }
