import java.math.RoundingMode

def products = actions.execute('products/price_list')

products.findAll { it.price != null }.collect { product ->
    def raised = (product.price.toBigDecimal() * (100 + params.percent) / 100).setScale(2, RoundingMode.HALF_UP)
    actions.execute('records/update', [model: 'Product', id: product.id, values: [price: raised]])
    [code: product.code, from: product.price, to: raised]
}
